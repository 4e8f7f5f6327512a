import { html } from "../html.js";
import { Dialog } from "../widgets/dialog.js";
import { CopyField } from "../widgets/form.js";

/** A new token, which the server will never show again. */
export function SecretDialog({ title, token, onClose }) {
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <p>Copy it now: it is shown only once. Send it as <code>Authorization: Bearer …</code></p>
      <${CopyField} label="Token" value=${token} />
    <//>
  `;
}
