import { classes, html } from "../../html.js";
import { actionsInForce, useDraft, useTable } from "../../match/context.js";
import { Prompt } from "../../match/prompt.js";
import { Art, Icon } from "../../widgets/art.js";
import { titled } from "../../words.js";
import { explaining } from "../explain.js";
import { Pointer } from "../pointers.js";
import { fieldCard } from "./cards.js";
import { decision } from "./decisions.js";
import { Field } from "./field.js";
import { POINTERS } from "./pointers.js";

function TurnTrack() {
  const { turn, last_turn: last } = useTable().state;
  const turns = Array.from({ length: last }, (_, index) => index + 1);
  return html`
    <section class="turn-track">
      <h2>${turn ? `Turn ${turn} of ${last}` : `${last} turns to a hunt`}</h2>
      <div class="track" aria-hidden="true">
        ${turns.map(
          (number) => html`
            <span class=${classes(number < turn && "past", number === turn && "now")}>
              ${number === turn ? html`<${Art} name="paw" />` : number}
            </span>
          `,
        )}
      </div>
    </section>
  `;
}

function Movement() {
  const { movement } = useTable().state;
  const cards = movement.length ? movement : [null, null, null, null];
  return html`
    <section class="movement">
      <h2>Kitty's next steps</h2>
      <ol>
        ${cards.map(
          (direction, place) => html`
            <li key=${direction ?? place} class=${direction ?? "unknown"}>
              ${direction ? html`<${Icon} name="arrow" />` : html`<${Art} name="paw" />`}
              <span>${direction ? titled(direction) : "Unseen"}</span>
            </li>
          `,
        )}
      </ol>
    </section>
  `;
}

/** What the card that has just turned over does, for screens on which the cards have no room to say. */
function JustTurned() {
  const { events, edition } = useTable();
  const last = actionsInForce(events)
    .flatMap((event) => event.facts)
    .findLast(({ type }) => ["card_revealed", "card_shifted", "kitty_pounced"].includes(type));
  if (last?.type !== "card_revealed") return null;
  const { art, name, text } = fieldCard(last.card, edition);
  return html`<p class="just-turned"><${Art} name=${art} /><span>Turned up: <b>${name}.</b> ${text}</span></p>`;
}

export function Board() {
  const turn = decision(useTable(), ...useDraft());
  return html`
    <div class="garden" ...${explaining}>
      <${TurnTrack} />
      <${Field} turn=${turn} />
      <${Movement} />
    </div>
    <div class="dock">
      <${Pointer} from=${POINTERS} />
      <${JustTurned} />
      <${Prompt} ask=${turn.ask} help=${turn.help} controls=${turn.controls} />
    </div>
  `;
}
