import { Board } from "./board.js";
import { CardGuide } from "./guide.js";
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
  CardGuide,
  chart: { title: "Honor over time", value: (state, seat) => state.players[seat].honor },
};
