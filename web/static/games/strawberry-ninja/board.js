import { classes, html } from "../../html.js";
import { actionsInForce, useDraft, useTable } from "../../match/context.js";
import { Moment } from "../../match/moment.js";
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

/** What the last move turned up, for screens on which the cards have no room to say what they do. */
function JustTurned() {
  const { events, edition } = useTable();
  const last = actionsInForce(events)
    .at(-1)
    ?.facts.find(({ type }) => type === "card_revealed");
  if (!last) return null;
  const { art, name, text } = fieldCard(last.card, edition);
  return html`<p class="just-turned"><${Art} name=${art} /><span>Turned up: <b>${name}.</b> ${text}</span></p>`;
}

function Pounced() {
  const { edition } = useTable();
  function tell(facts) {
    const { caught, card } = facts.findLast(({ type }) => type === "kitty_pounced");
    const found = card ? `the ${fieldCard(card, edition).name}` : "only the gap";
    return {
      tone: caught ? "won" : "lost",
      title: caught ? "Caught!" : "The Ninja escapes",
      art: html`<span class="chase"><${Art} name="ninja" /><${Art} name="kitty" /></span>`,
      body: caught ? "One more catch wins." : `Kitty found ${found}. One more escape loses.`,
    };
  }
  return html`<${Moment} after="kitty_pounced" tell=${tell} />`;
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
      <${Pounced} />
      <${Pointer} from=${POINTERS} />
      <${JustTurned} />
      <${Prompt} ask=${turn.ask} help=${turn.help} controls=${turn.controls} />
    </div>
  `;
}
