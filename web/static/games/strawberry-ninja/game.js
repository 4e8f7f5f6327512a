import { Board } from "./board.js";
import { CardGuide } from "./guide.js";
import { Options } from "./options.js";
import { Scoreline, Standing } from "./standing.js";

export const strawberryNinja = {
  name: "Strawberry Ninja",
  pitch: "Slide the strawberry patch around, and steer Kitty onto the hidden Ninja before time runs out.",
  cover: "/static/art/cover-strawberry-ninja.svg",
  seats: [1, 4],
  competitive: false,
  hasSecrets: false,
  Board,
  Standing,
  Scoreline,
  CardGuide,
  Options,
  endsTurn: ({ facts }) => facts?.some(({ type }) => type === "turn_began"),
  outcome: ({ winners }) =>
    winners.length ? "Caught twice: the team wins" : "The Ninja got away: the team loses",
};
