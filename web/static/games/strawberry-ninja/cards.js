// What the field cards do, and where they lie.

import { titled } from "../../words.js";

export const COLUMNS = 4;
export const CELLS = [...Array(12).keys()];

export const column = (cell) => cell % COLUMNS;
export const row = (cell) => Math.floor(cell / COLUMNS);
export const cellName = (cell) => `row ${row(cell) + 1}, column ${column(cell) + 1}`;

const EFFECTS = {
  none: "Nothing happens.",
  tunnel: "Kitty may dive from here to another open tunnel.",
  peek_adjacent: "Peek at a card next to this one.",
  peek_any: "Peek at any card.",
  lure: "You may lure Kitty one step.",
  extra_shift: "You may slide one more card.",
  forecast: "See all of Kitty's moves.",
  reshuffle: "Kitty's moves are shuffled.",
  nap: "Kitty does not walk this turn.",
  lose_turn: "The team loses a turn.",
};

/** A card's name, drawing and text. The last two follow its effect, so any edition has them. */
export function fieldCard(id, edition) {
  if (id === "ninja") return { name: "The Ninja", art: "ninja", text: "Get Kitty here, then pounce." };
  const { effect } = edition.field[id];
  return { name: titled(id), art: `field-${effect}`, text: EFFECTS[effect] };
}

/** The cell that a movement card takes Kitty to, or null at the edge. */
export function stepFrom(cell, direction) {
  const [across, down] = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] }[direction];
  return (
    CELLS.find((other) => column(other) === column(cell) + across && row(other) === row(cell) + down) ?? null
  );
}
