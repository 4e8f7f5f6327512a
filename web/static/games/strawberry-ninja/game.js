import { Board } from "./board.js";
import { cellName } from "./cards.js";
import { Options } from "./options.js";
import { Rules } from "./rules.js";
import { Standing } from "./standing.js";

function describe(action) {
  switch (action.type) {
    case "lay_out":
      return `Leave the gap at ${cellName(action.gap)} and put Kitty on ${cellName(action.kitty)}`;
    case "shift":
      return `Slide the card at ${cellName(action.cell)}`;
    case "peek":
      return `Peek at ${cellName(action.cell)}`;
    case "move_kitty":
      return `Move Kitty to ${cellName(action.cell)}`;
    case "pounce":
      return "Pounce";
    default:
      return "Pass";
  }
}

export const strawberryNinja = {
  name: "Strawberry Ninja",
  pitch: "Slide the strawberry patch around, and steer Kitty onto the hidden Ninja before time runs out.",
  cover: "/static/art/cover-strawberry-ninja.svg",
  seats: [1, 4],
  competitive: false,
  hasSecrets: false,
  Board,
  Standing,
  Rules,
  Options,
  describe,
  outcome: ({ winners }) =>
    winners.length ? "Caught twice: the team wins" : "The Ninja got away: the team loses",
};
