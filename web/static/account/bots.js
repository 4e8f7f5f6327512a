import { getAll, post, remove } from "../client/http.js";
import { useLoad } from "../hooks.js";
import { html, useState } from "../html.js";
import { link } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { Form } from "../widgets/form.js";
import { Loaded, Panel } from "../widgets/page.js";
import { SecretDialog } from "./secret.js";
import { NameField } from "./sign-in.js";

function Bot({ name, onToken, onDeleted }) {
  return html`
    <li>
      <a href=${link(`/players/${name}`)}><b>${name}</b></a>
      <div class="buttons">
        <${LinkButton} href=${link(`/players/${name}`)}>Matches<//>
        <${ConfirmButton}
          title=${`Replace the token of ${name}?`}
          verb="Replace"
          warning=${html`<p>Its present token stops working at once.</p>`}
          onConfirm=${() => post(`/bots/${name}/token`).then(onToken)}
        >
          New token
        <//>
        <${ConfirmButton}
          title=${`Delete ${name}?`}
          verb="Delete"
          warning=${html`<p>It leaves its matches and loses its name and rating.</p>`}
          onConfirm=${() => remove(`/bots/${name}`).then(onDeleted)}
        >
          Delete
        <//>
      </div>
    </li>
  `;
}

export function Bots() {
  const bots = useLoad((signal) => getAll("/bots", {}, { signal }), []);
  const [made, setMade] = useState(null);

  async function make(values) {
    setMade(await post("/bots", values));
    bots.reload();
  }

  const row = ({ username }) =>
    html`<${Bot} key=${username} name=${username} onToken=${setMade} onDeleted=${bots.reload} />`;
  return html`
    <${Panel} title="Bots">
      <p class="muted">A bot is an account of its own, with its own rating, that your program plays.</p>
      <${Loaded} from=${bots}>${(list) => list.length > 0 && html`<ul class="rows">${list.map(row)}</ul>`}<//>
      <${Form} submit="Make a bot" kind="plain" reset onSubmit=${make}>
        <${NameField} label="Bot name" autocomplete="off" />
      <//>
      ${
        made &&
        html`
          <${SecretDialog} title=${made.account.username} token=${made.token} onClose=${() => setMade(null)} />
        `
      }
    <//>
  `;
}
