import { post, remove } from "../client/http.js";
import { html } from "../html.js";
import { link } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { Form } from "../widgets/form.js";
import { Loaded, Panel } from "../widgets/page.js";
import { useOwnList } from "./own-list.js";
import { hideSecret, Secrets, showSecret } from "./secret.js";
import { NameField } from "./sign-in.js";

function showToken({ account: { id, username }, token }) {
  const use = "Your program uses it to play as this bot.";
  showSecret("bots", id, { title: `The token of ${username}`, label: "Token", value: token, use });
}

function Bot({ id, name }) {
  return html`
    <li>
      <a href=${link(`/players/${name}`)}><b>${name}</b></a>
      <div class="buttons">
        <${LinkButton} href=${link(`/players/${name}`)}>Matches<//>
        <${ConfirmButton}
          title=${`Replace the token of ${name}?`}
          verb="Replace"
          warning=${html`<p>Its present token stops working at once.</p>`}
          onConfirm=${() => post(`/bots/${name}/token`).then(showToken)}
        >
          New token
        <//>
        <${ConfirmButton}
          title=${`Delete ${name}?`}
          verb="Delete"
          warning=${html`<p>It leaves its matches and loses its name and rating.</p>`}
          onConfirm=${() => remove(`/bots/${name}`).then(() => hideSecret("bots", id))}
        >
          Delete
        <//>
      </div>
    </li>
  `;
}

export function Bots() {
  const bots = useOwnList("/bots");
  // If the answer is lost, the list shows whether the bot was made.
  const make = (values) => post("/bots", values).then(showToken).finally(bots.reload);
  const row = ({ id, username }) => html`<${Bot} key=${id} id=${id} name=${username} />`;
  return html`
    <${Panel} title="Bots">
      <p class="muted">A bot is an account of its own, with its own rating, that your program plays.</p>
      <${Loaded} from=${bots}>${(list) => list.length > 0 && html`<ul class="rows">${list.map(row)}</ul>`}<//>
      <${Form} submit="Make a bot" kind="plain" reset onSubmit=${make}>
        <${NameField} label="Bot name" autocomplete="off" />
      <//>
      <${Secrets} panel="bots" />
    <//>
  `;
}
