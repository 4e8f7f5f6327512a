// The field cards, and where they lie.

import { cardText } from "../../client/matches.js";

export const COLUMNS = 4;
export const CELLS = [...Array(12).keys()];

export const column = (cell) => cell % COLUMNS;
export const row = (cell) => Math.floor(cell / COLUMNS);
export const cellName = (cell) => `row ${row(cell) + 1}, column ${column(cell) + 1}`;

/** A card's name and text, and a drawing that follows its effect, so that any edition has one. */
export function fieldCard(id, edition) {
  if (id === "ninja") return { ...cardText(edition, "ninja", id), art: "ninja" };
  return { ...cardText(edition, "field", id), art: `field-${edition.field[id].effect}` };
}

/** The cell that a movement card takes Kitty to, or null at the edge. */
export function stepFrom(cell, direction) {
  const [across, down] = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] }[direction];
  return (
    CELLS.find((other) => column(other) === column(cell) + across && row(other) === row(cell) + down) ?? null
  );
}
