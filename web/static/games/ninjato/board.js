import { html, useLayoutEffect, useRef } from "../../html.js";
import { useDraft, useTable } from "../../match/context.js";
import { Prompt } from "../../match/prompt.js";
import { explaining } from "../explain.js";
import { Pointer } from "../pointers.js";
import { decision } from "./decisions/index.js";
import { FinalScore } from "./final-score.js";
import { Tray } from "./holdings.js";
import { Houses } from "./houses.js";
import { POINTERS } from "./pointers.js";
import { Raid } from "./raid.js";
import { Scoreline } from "./scoreline.js";
import { Scoring } from "./scoring.js";
import { Dojo, Palace, Pavilion, Sensei } from "./town.js";

/** Whatever is going on takes the place of the dojo and the sensei, which have no part in it. */
function Middle({ turn }) {
  const { state } = useTable();
  if (state.phase === "over") return html`<${FinalScore} />`;
  if (state.raid) return html`<${Raid} turn=${turn} />`;
  if (state.scoring) return html`<${Scoring} />`;
  return html`<${Dojo} turn=${turn} /><${Sensei} turn=${turn} />`;
}

export function Board() {
  const table = useTable();
  const { state } = table;
  const turn = decision(table, ...useDraft());
  const over = state.phase === "over";

  // A phone shows only part of the town, so bring the part that is asked about into view.
  const town = useRef();
  const focus = over ? "final-score" : turn.focus;
  useLayoutEffect(() => {
    if (focus) town.current.querySelector(`.${focus}`).scrollIntoView({ block: "nearest" });
  }, [focus]);

  return html`
    <div class="town" ref=${town} ...${explaining}>
      <${Scoreline} />
      <${Houses} turn=${turn} />
      <${Middle} turn=${turn} />
      ${!over && html`<${Palace} turn=${turn} /><${Pavilion} turn=${turn} />`}
    </div>
    <div class="dock" ...${explaining}>
      <${Pointer} from=${POINTERS} />
      <${Prompt} ask=${turn.ask} help=${turn.help} controls=${turn.controls} />
      ${!over && html`<${Tray} turn=${turn} />`}
    </div>
  `;
}
