// The account page's panel for notices that are posted to a room, a topic or a program.

import { useOwnList } from "../account/own-list.js";
import { hideSecret, Secrets, showSecret } from "../account/secret.js";
import { get, post, remove } from "../client/http.js";
import { useLoad } from "../hooks.js";
import { html, useState } from "../html.js";
import { ConfirmButton, DialogButton } from "../widgets/dialog.js";
import { Field, Form, Select } from "../widgets/form.js";
import { Loaded, Panel } from "../widgets/page.js";
import { relative } from "../words.js";
import { KindChecks, KINDS } from "./settings.js";

const FORMATS = {
  discord: ["Discord", "In the channel's settings: Integrations, Webhooks, Copy Webhook URL."],
  slack: ["Slack", "The URL of an incoming webhook."],
  ntfy: ["ntfy", "The topic's URL, such as https://ntfy.sh/a-name-nobody-will-guess."],
  standard: ["A program", "It is sent signed JSON, as a Standard Webhook."],
};
const STOPPED = { gone: "stopped: it no longer exists", failing: "stopped: it kept failing" };
const FATES = { pending: "waiting", delivered: "delivered", failed: "failed" };
const kindName = (kind) => KINDS.find(([each]) => each === kind)?.[1] ?? "News";

function NewWebhook({ close }) {
  const bots = useOwnList("/bots").value ?? [];
  const [format, setFormat] = useState("discord");
  const [events, setEvents] = useState(["your_turn", "deadline", "invited", "finished"]);
  const [bot, setBot] = useState("");

  async function make({ url }) {
    if (!events.length) throw new Error("Choose at least one thing to be told of.");
    const { id, secret } = await post("/webhooks", { url, format, events, bot: bot || null });
    close();
    if (format !== "standard") return;
    const use = "Your program checks each delivery with it.";
    showSecret("webhooks", id, {
      title: "The new webhook's secret",
      label: "Signing secret",
      value: secret,
      use,
    });
  }

  const formats = Object.entries(FORMATS).map(([id, [name]]) => [id, name]);
  const whose = [["", "Mine"], ...bots.map(({ username }) => [username, username])];
  return html`
    <${Form} submit="Add it" onSubmit=${make}>
      <${Select} label="Send to" options=${formats} value=${format} onChange=${setFormat} />
      <${Field} label="URL" name="url" type="url" required maxlength="2000" note=${FORMATS[format][1]} />
      ${bots.length > 0 && html`<${Select} label="Whose matches" options=${whose} value=${bot} onChange=${setBot} />`}
      <${KindChecks} kinds=${events} onChange=${setEvents} />
    <//>
  `;
}

function Deliveries({ id }) {
  const page = useLoad((signal) => get(`/webhooks/${id}/deliveries`, { limit: 20 }, { signal }), []);
  const row = ({ id: key, event, status, error, created_at: at }) => html`
    <li key=${key}>
      <span><b>${kindName(event)}</b><small>${[relative(at), error].filter(Boolean).join(" · ")}</small></span>
      <span class="tag">${FATES[status]}</span>
    </li>
  `;
  const list = ({ results }) =>
    results.length
      ? html`<ul class="rows">${results.map(row)}</ul>`
      : html`<p class="empty">Nothing was sent in the last week.</p>`;
  return html`<${Loaded} from=${page}>${list}<//>`;
}

function Webhook({ webhook: { id, url, format, bot, events, disabled_reason: reason } }) {
  // The rest of the URL lets anyone post to it, so it stays off the screen.
  const host = url.split("/")[2];
  const facts = [host, bot && `for ${bot}`, STOPPED[reason] ?? events.map(kindName).join(", ")];
  return html`
    <li>
      <span><b>${FORMATS[format]?.[0] ?? format}</b><small>${facts.filter(Boolean).join(" · ")}</small></span>
      <div class="buttons">
        <${DialogButton} title=${`Sent to ${host}`} content=${() => html`<${Deliveries} id=${id} />`}>History<//>
        <${ConfirmButton}
          title="Delete this webhook?"
          verb="Delete"
          warning=${html`<p>Nothing more is sent to ${host}.</p>`}
          onConfirm=${() => remove(`/webhooks/${id}`).then(() => hideSecret("webhooks", id))}
        >
          Delete
        <//>
      </div>
    </li>
  `;
}

export function Webhooks() {
  const webhooks = useOwnList("/webhooks");
  const row = (webhook) => html`<${Webhook} key=${webhook.id} webhook=${webhook} />`;
  const form = (close) => html`<${NewWebhook} close=${close} />`;
  return html`
    <${Panel} title="Webhooks">
      <p class="muted">A webhook posts your notices to Discord, Slack, ntfy or a program of yours.</p>
      <${Loaded} from=${webhooks}>${(list) => list.length > 0 && html`<ul class="rows">${list.map(row)}</ul>`}<//>
      <div class="buttons"><${DialogButton} title="New webhook" content=${form}>Add a webhook<//></div>
      <${Secrets} panel="webhooks" />
    <//>
  `;
}
