import { post, remove } from "../client/http.js";
import { html, useState } from "../html.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { Field, Form, Select } from "../widgets/form.js";
import { Loaded, Panel } from "../widgets/page.js";
import { relative } from "../words.js";
import { appName } from "./consent.js";
import { useOwnList } from "./own-list.js";
import { hideSecret, Secrets, showSecret } from "./secret.js";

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

function Token({ token }) {
  const expired = Date.parse(token.expires_at) < Date.now();
  const name = token.app ? appName(token.app) : token.name;
  const facts = [
    token.app && `calls itself “${token.name}”`,
    token.bot && `acts as ${token.bot}`,
    token.scopes.join(", "),
    `made ${relative(token.created_at)}`,
    token.last_used_at ? `used ${relative(token.last_used_at)}` : "never used",
    token.expires_at && `${expired ? "expired" : "expires"} ${relative(token.expires_at)}`,
  ];
  return html`
    <li>
      <span><b>${name}</b><small>${facts.filter(Boolean).join(" · ")}</small></span>
      ${
        token.current
          ? html`<span class="tag">this browser</span>`
          : html`
            <${ConfirmButton}
              title=${`Revoke ${token.app ? "this app" : name}?`}
              verb="Revoke"
              warning=${html`<p>Whatever uses this token stops working at once.</p>`}
              onConfirm=${() => remove(`/tokens/${token.id}`).then(() => hideSecret("tokens", token.id))}
            >
              Revoke
            <//>
          `
      }
    </li>
  `;
}

const rows = (tokens) => html`
  <ul class="rows">
    ${tokens.map((token) => html`<${Token} key=${token.id} token=${token} />`)}
  </ul>
`;

export function Tokens() {
  const tokens = useOwnList("/tokens");
  const [powers, setPowers] = useState("play");
  const [days, setDays] = useState(90);

  async function make({ name }) {
    const expiry = days ? new Date(Date.now() + days * DAY_MS).toISOString() : null;
    const made = await post("/tokens", { name, scopes: powers.split(" "), expires_at: expiry });
    showSecret("tokens", made.id, {
      title: `The token ${made.name}`,
      label: "Token",
      value: made.token,
      use: "Your program uses it to act for you.",
    });
  }

  const apps = tokens.value?.filter(({ app }) => app) ?? [];
  return html`
    ${apps.length > 0 && html`<${Panel} title="Apps">${rows(apps)}<//>`}
    <${Panel} title="API tokens" action=${html`<a href="/docs">API reference</a>`}>
      <${Loaded} from=${tokens}>${(list) => rows(list.filter(({ app }) => !app))}<//>
      <${Form} submit="Make a token" kind="plain" reset onSubmit=${make}>
        <div class="fields">
          <${Field} label="Token name" name="name" required />
          <${Select} label="It may" options=${POWERS} value=${powers} onChange=${setPowers} />
          <${Select} label="Expires" options=${LIFETIMES} value=${days} onChange=${setDays} />
        </div>
      <//>
      <${Secrets} panel="tokens" />
    <//>
  `;
}
