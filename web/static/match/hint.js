import { get } from "../client/http.js";
import { useLoad } from "../hooks.js";
import { html } from "../html.js";
import { Button } from "../widgets/button.js";
import { DialogButton } from "../widgets/dialog.js";
import { Loaded } from "../widgets/page.js";
import { labelOf, useTable } from "./context.js";

function Hints({ close }) {
  const table = useTable();
  const { match, act } = table;
  const advice = useLoad((signal) => get(`/matches/${match.id}/hint`, {}, { signal }), [match.version]);

  function play(action) {
    close();
    act(action);
  }

  return html`
    <${Loaded} from=${advice}>
      ${({ version, hints }) =>
        version === match.version &&
        html`
          <p class="muted">What the medium AI would do in your seat, best first. It sees only what you see.</p>
          <ol class="rows">
            ${hints.map(
              ({ action }, place) => html`
                <li>
                  <span>${labelOf(table, action)?.text}</span>
                  <${Button} kind=${place === 0 && "primary"} onClick=${() => play(action)}>Play<//>
                </li>
              `,
            )}
          </ol>
        `}
    <//>
  `;
}

export function HintButton() {
  const { legal, match } = useTable();
  const content = (close) => html`<${Hints} close=${close} />`;
  return html`
    <${DialogButton}
      key=${match.version}
      kind="tool"
      icon="hint"
      title="Hint"
      disabled=${!legal.length}
      content=${content}
    >
      Hint
    <//>
  `;
}
