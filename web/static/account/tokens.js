import { getAll, post, remove } from "../client/http.js";
import { useLoad } from "../hooks.js";
import { html, useState } from "../html.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { Field, Form, Select } from "../widgets/form.js";
import { Loaded, Panel } from "../widgets/page.js";
import { relative } from "../words.js";
import { SecretDialog } from "./secret.js";

const DAY_MS = 86_400_000;
const POWERS = [
  ["read", "Read"],
  ["play", "Read and play"],
  ["read play manage", "Everything"],
];
const LIFETIMES = [
  [7, "In a week"],
  [90, "In 90 days"],
  [0, "Never"],
];

function Token({ token, onRevoked }) {
  const facts = [
    token.scopes.join(", "),
    token.last_used_at ? `used ${relative(token.last_used_at)}` : "never used",
    token.expires_at && `expiry ${relative(token.expires_at)}`,
  ];
  return html`
    <li>
      <span><b>${token.name}</b><small>${facts.filter(Boolean).join(" · ")}</small></span>
      ${
        token.current
          ? html`<span class="tag">this browser</span>`
          : html`
            <${ConfirmButton}
              title=${`Revoke ${token.name}?`}
              verb="Revoke"
              warning=${html`<p>Whatever uses this token stops working at once.</p>`}
              onConfirm=${() => remove(`/tokens/${token.id}`).then(onRevoked)}
            >
              Revoke
            <//>
          `
      }
    </li>
  `;
}

export function Tokens() {
  const tokens = useLoad((signal) => getAll("/tokens", {}, { signal }), []);
  const [powers, setPowers] = useState("play");
  const [days, setDays] = useState(90);
  const [made, setMade] = useState(null);

  async function make({ name }) {
    const expiry = days ? new Date(Date.now() + days * DAY_MS).toISOString() : null;
    setMade(await post("/tokens", { name, scopes: powers.split(" "), expires_at: expiry }));
    tokens.reload();
  }

  return html`
    <${Panel} title="API tokens" action=${html`<a href="/docs">API reference</a>`}>
      <${Loaded} from=${tokens}>
        ${(list) => html`
          <ul class="rows">
            ${list.map((token) => html`<${Token} key=${token.id} token=${token} onRevoked=${tokens.reload} />`)}
          </ul>
        `}
      <//>
      <${Form} submit="Make a token" kind="plain" reset onSubmit=${make}>
        <div class="fields">
          <${Field} label="Token name" name="name" required />
          <${Select} label="It may" options=${POWERS} value=${powers} onChange=${setPowers} />
          <${Select} label="Expires" options=${LIFETIMES} value=${days} onChange=${setDays} />
        </div>
      <//>
      ${made && html`<${SecretDialog} title=${made.name} token=${made.token} onClose=${() => setMade(null)} />`}
    <//>
  `;
}
