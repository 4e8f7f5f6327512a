import { Board } from "./board.js";
import { CardGuide } from "./guide.js";
import { discreet, endsTurn, routine } from "./narration.js";
import { Scoreline } from "./scoreline.js";
import { Standing } from "./standing.js";

export const ninjato = {
  name: "Ninjato",
  pitch:
    "Raid the clans' houses by strength or stealth, then turn the treasure into envoys, rumors and honor.",
  cover: "/static/art/cover-ninjato.svg",
  seats: [2, 4],
  competitive: true,
  hasSecrets: true,
  Board,
  Standing,
  Scoreline,
  CardGuide,
  discreet,
  endsTurn,
  routine,
  chart: { title: "Honor over time", value: (state, seat) => state.players[seat].honor },
};
