// The medium AI's best few moves, ringed on the board one at a time.

import { get } from "../client/http.js";
import { html, useState } from "../html.js";
import { Button } from "../widgets/button.js";
import { labelOf } from "./context.js";

/** Answers the `button` that asks, and while a hint is on show what that changes `onTable`. */
export function useHint(table) {
  const { match, legal, toAct, act } = table;
  const [advice, setAdvice] = useState(null);
  const close = () => setAdvice(null);
  if (advice && (advice.version !== match.version || !legal.length)) close();
  const shown = advice?.version === match.version && legal.length > 0;

  async function ask() {
    setAdvice({ ...(await get(`/matches/${match.id}/hint`)), place: 0 });
  }

  // The new key sends the keyboard's focus on to the prompt.
  const button = html`
    <${Button} key=${shown} kind="tool" icon="hint" disabled=${!legal.length} onClick=${shown ? close : ask}>
      Hint
    <//>
  `;
  if (!shown) return { button };

  const { hints, place } = advice;
  const { action } = hints[place];
  const play = () => act(action);
  const next = () => setAdvice({ ...advice, place: (place + 1) % hints.length });
  const notice = {
    ask: html`<span class="pointed">${labelOf(table, action).text}</span>`,
    help: `Hint ${place + 1} of ${hints.length}. The medium AI sees only what you see.`,
    seat: toAct,
    controls: html`
      <${Button} key="close" onClick=${close}>Close<//>
      ${hints.length > 1 && html`<${Button} key="next" data-repeat-after="0" onClick=${next}>Next hint<//>`}
      <${Button} key="play" kind="primary" onClick=${play}>Play it<//>
    `,
  };
  return { button, onTable: { notice, pointAt: [{ action, mark: "better", onPick: play }] } };
}
