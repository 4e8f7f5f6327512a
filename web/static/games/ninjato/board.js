import { html, useLayoutEffect, useRef } from "../../html.js";
import { useDraft, useTable } from "../../match/context.js";
import { Prompt } from "../../match/prompt.js";
import { usePhone } from "../../match/screen.js";
import { explaining } from "../explain.js";
import { Pointer } from "../pointers.js";
import { decision } from "./decisions/index.js";
import { FinalScore } from "./final-score.js";
import { Tray } from "./holdings.js";
import { Houses } from "./houses.js";
import { PlaceTabs } from "./places.js";
import { POINTERS } from "./pointers.js";
import { Raid } from "./raid.js";
import { Scored, Scoring } from "./scoring.js";
import { Dojo, Palace, Pavilion, Sensei } from "./town.js";

/** Where the game is going on, for a decision that does not say, and for onlookers. */
function sceneOf({ phase, raid, scoring }) {
  if (raid) return "raid";
  if (scoring) return "clan-scoring";
  return { over: "final-score", dojo: "dojo", discard: "dojo" }[phase] ?? "houses";
}

export function Board() {
  const table = useTable();
  const { state, legal, version } = table;
  const turn = decision(table, ...useDraft());
  const over = state.phase === "over";
  const phone = usePhone();

  // A small screen shows only part of the town, so each decision brings its own part into view.
  const town = useRef();
  const focus = turn.focus ?? sceneOf(state);
  useLayoutEffect(() => {
    town.current.querySelector(`.${focus}`).scrollIntoView({ block: "nearest", inline: "center" });
  }, [focus, phone, legal.length > 0 && version]);

  return html`
    <div class="town" ref=${town} tabindex=${over ? 0 : undefined} ...${explaining}>
      ${
        over
          ? html`<${FinalScore} />`
          : html`
            <div class="quarter" tabindex=${phone ? 0 : undefined}>
              <${Houses} turn=${turn} />
              ${state.raid && html`<${Raid} turn=${turn} />`}
              ${state.scoring && html`<${Scoring} />`}
            </div>
            ${[Dojo, Sensei, Palace, Pavilion].map((place) => html`<${place} turn=${turn} />`)}
          `
      }
    </div>
    ${phone && !over && html`<${PlaceTabs} town=${town} />`}
    <div class="dock" ...${explaining}>
      <${Scored} />
      <${Pointer} from=${POINTERS} />
      ${!over && html`<${Tray} turn=${turn} />`}
      <${Prompt} ask=${turn.ask} help=${turn.help} controls=${turn.controls} />
    </div>
  `;
}
