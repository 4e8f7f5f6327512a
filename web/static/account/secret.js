// Secrets that the server shows once. They stay on the account page until their owner puts them away.

import { session } from "../client/http.js";
import { useStore } from "../hooks.js";
import { html, useLayoutEffect, useRef } from "../html.js";
import { createStore } from "../store.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { CopyField } from "../widgets/form.js";

const secrets = createStore([]);
session.watch((now) => secrets.set(secrets.get().filter(({ owner }) => owner === now?.account.id)));

export const hideSecret = (panel, id) =>
  secrets.set(secrets.get().filter((secret) => secret.panel !== panel || secret.id !== id));

/** `id` names what it is the secret of, within its `panel`. A later secret of the same thing replaces it. */
export function showSecret(panel, id, { title, label, value, use }) {
  hideSecret(panel, id);
  secrets.set([...secrets.get(), { panel, id, title, label, value, use, owner: session.get().account.id }]);
}

function Secret({ secret: { panel, id, title, label, value, use } }) {
  const box = useRef();
  useLayoutEffect(() => {
    box.current.scrollIntoView({ block: "nearest" });
  }, [value]);
  return html`
    <div class="secret" role="group" aria-label=${title} ref=${box}>
      <h3>${title}</h3>
      <p role="status">Copy it now: once this page is closed, it cannot be shown again. ${use}</p>
      <${CopyField} label=${label} value=${value} />
      <div class="buttons">
        <${ConfirmButton}
          title="Have you saved it?"
          verb="Yes, hide it"
          warning=${html`<p>It cannot be shown again.</p>`}
          onConfirm=${async () => hideSecret(panel, id)}
        >
          Hide it
        <//>
      </div>
    </div>
  `;
}

export function Secrets({ panel }) {
  return useStore(secrets)
    .filter((secret) => secret.panel === panel)
    .map((secret) => html`<${Secret} key=${secret.id} secret=${secret} />`);
}
