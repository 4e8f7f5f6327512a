// A legal move that cannot come off takes two taps, and between them the prompt says why.

import { html } from "../html.js";
import { Button } from "../widgets/button.js";

/** The prompt between the two. `verb` names the move. */
export const secondThought = ({ ask, help, verb, onInsist, onCancel }) => ({
  ask,
  help,
  controls: html`
    <${Button} key="insist" onClick=${onInsist}>${verb} anyway<//>
    <${Button} key="cancel" kind="primary" onClick=${onCancel}>Cancel<//>
  `,
});
