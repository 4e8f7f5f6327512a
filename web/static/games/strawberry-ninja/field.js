// The grid: cards that slide and flip, Kitty above them, and a button over each cell that may be chosen.

import { classes, html, useRef } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Art, Icon } from "../../widgets/art.js";
import { cellName, CELLS, column, fieldCard, row, stepFrom } from "./cards.js";

const FACE_DOWN = { card: null, face_up: false };
const DIRECTIONS = ["up", "down", "left", "right"];

const at = (cell) => ({ "--column": column(cell), "--row": row(cell) });

/**
 * Which cell each drawn card is in. A view gives cards no identity, since that would tell
 * face-down ones apart, but the card that moved is always the one that lay where the gap is now.
 */
function useCardCells(gap) {
  const cells = useRef(CELLS.filter((cell) => cell !== gap));
  const oldGap = CELLS.find((cell) => !cells.current.includes(cell));
  cells.current = cells.current.map((cell) => (cell === gap ? oldGap : cell));
  return cells.current;
}

function Card({ cell, entry }) {
  const { edition } = useTable();
  const card = entry.card && fieldCard(entry.card, edition);
  return html`
    <div class="cell" style=${at(cell)}>
      <div class=${classes("field-card", entry.face_up && "face-up", entry.card === "ninja" && "ninja")}>
        <div class="back">
          ${
            card && !entry.face_up
              ? html`
                <${Art} name=${card.art} /><b><${Icon} name="eye" />${card.name}</b><small>${card.text}</small>
              `
              : html`<${Art} name="leaf" class="leaf" />`
          }
        </div>
        <div class="front">
          ${entry.face_up && html`<${Art} name=${card.art} /><b>${card.name}</b><small>${card.text}</small>`}
        </div>
      </div>
    </div>
  `;
}

function contents(entry, edition) {
  if (!entry) return "the gap";
  if (!entry.card) return "face down";
  return `${fieldCard(entry.card, edition).name}${entry.face_up ? "" : ", face down"}`;
}

function Target({ cell, label, card, pick, gap }) {
  if (!pick) {
    const text = card && `${card.name}: ${card.text}`;
    return html`
      <div class="cell" style=${at(cell)} role="img" aria-label=${label} title=${text} tabindex=${card && 0} />
    `;
  }
  const towardsGap = pick.slides && DIRECTIONS.find((direction) => stepFrom(cell, direction) === gap);
  return html`
    <button
      type="button"
      class=${`cell target ${pick.mark ?? ""}`}
      style=${at(cell)}
      data-move
      aria-label=${`${pick.verb} ${label}`}
      onClick=${pick.onPick}
    >
      ${towardsGap && html`<span class=${`slide ${towardsGap}`}><${Icon} name="arrow" /></span>`}
    </button>
  `;
}

export function Field({ turn }) {
  const { state, edition } = useTable();
  // While a lay-out is being chosen, the field shows what it would look like.
  const planned = turn.gap !== undefined;
  const grid = planned ? CELLS.map((cell) => (cell === turn.gap ? null : FACE_DOWN)) : state.grid;
  const kitty = planned ? null : state.kitty;
  const dealt = grid.some(Boolean);
  const gap = dealt ? grid.indexOf(null) : CELLS.at(-1);
  const cardCells = useCardCells(gap);

  function label(cell) {
    if (!dealt) return cellName(cell);
    return `${cellName(cell)}: ${contents(grid[cell], edition)}${cell === kitty ? ", with Kitty" : ""}`;
  }

  return html`
    <div class="field-frame" role="group" aria-label="The field">
      <div class="columns" aria-hidden="true">
        ${[1, 2, 3, 4].map((number) => html`<span>${number}</span>`)}
      </div>
      <div class="row-numbers" aria-hidden="true">
        ${[1, 2, 3].map((number) => html`<span>${number}</span>`)}
      </div>
      <div class="patch">
        <div aria-hidden="true">
          ${CELLS.map((cell) => html`<div class="cell soil" style=${at(cell)} />`)}
          ${!dealt && CELLS.map((cell) => html`<${Card} cell=${cell} entry=${FACE_DOWN} />`)}
          ${
            dealt &&
            cardCells.map(
              (cell, card) => html`
                <${Card} key=${card} cell=${cell} entry=${grid[cell]} />
              `,
            )
          }
        </div>
        ${kitty !== null && html`<div class="cell kitty" style=${at(kitty)}><${Art} name="kitty" /></div>`}
        <div>
          ${CELLS.map(
            (cell) => html`
              <${Target}
                key=${cell}
                cell=${cell}
                label=${label(cell)}
                card=${grid[cell]?.card && fieldCard(grid[cell].card, edition)}
                pick=${turn.cell?.(cell)}
                gap=${gap}
              />
            `,
          )}
        </div>
      </div>
    </div>
  `;
}
