// How to play: the server's rules, and then the cards of this match's edition.

import { get } from "../client/http.js";
import { GAMES } from "../games/catalog.js";
import { useLoad } from "../hooks.js";
import { html } from "../html.js";
import { Markdown } from "../widgets/markdown.js";
import { Loaded } from "../widgets/page.js";
import { useTable } from "./context.js";

/** The dialog has a title of its own. */
const withoutTitle = (markdown) => markdown.replace(/^\s*# .*/, "");

function PlainCards() {
  const { texts } = useTable().edition;
  return (
    texts.length > 0 &&
    html`
      <h3>The cards</h3>
      <ul>${texts.map(({ name, text }) => html`<li><b>${name}</b> ${text}</li>`)}</ul>
    `
  );
}

export function Rules() {
  const { game } = useTable().match;
  const { CardGuide = PlainCards } = GAMES[game];
  const rules = useLoad((signal) => get(`/games/${game}/rules`, {}, { signal }), [game]);
  return html`
    <${Loaded} from=${rules}>
      ${(text) => html`
        <${Markdown} text=${withoutTitle(text)} />
        <div class="prose"><${CardGuide} /></div>
      `}
    <//>
  `;
}
