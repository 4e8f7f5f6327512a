// The account page's panel for what one is told, and where.

import { useOwnList } from "../account/own-list.js";
import { changeAccount } from "../client/account.js";
import { remove, session } from "../client/http.js";
import { canPush, device, pushIsBlocked, pushIsOn, turnPushOff, turnPushOn } from "../client/push.js";
import { useStore } from "../hooks.js";
import { html, useRef, useState } from "../html.js";
import { Button } from "../widgets/button.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { Check } from "../widgets/form.js";
import { Panel } from "../widgets/page.js";
import { showProblem } from "../widgets/toast.js";
import { relative } from "../words.js";
import { installOffer } from "./app.js";
import { SoundCheck } from "./sound.js";
import { pushDeclined } from "./turns.js";

export const KINDS = [
  ["your_turn", "My turn"],
  ["deadline", "Time running out"],
  ["invited", "Invitations"],
  ["finished", "Results"],
  ["message", "Messages"],
  ["tournament", "Tournaments"],
  ["report", "New reports"],
];

export function KindChecks({ kinds, onChange }) {
  const toggle = (kind) => (on) => onChange(on ? [...kinds, kind] : kinds.filter((each) => each !== kind));
  const offered = KINDS.filter(([kind]) => kind !== "report" || session.get()?.account.moderator);
  return html`
    <fieldset class="checks">
      <legend>Tell me of</legend>
      ${offered.map(([kind, text]) => html`<${Check} label=${text} checked=${kinds.includes(kind)} onChange=${toggle(kind)} />`)}
    </fieldset>
  `;
}

/** A setting of the account that shows a change at once, and saves changes in the order made. */
export function useSetting(account, name) {
  const [unsaved, setUnsaved] = useState(null);
  const saving = useRef(Promise.resolve());
  function change(value) {
    const mine = { value };
    setUnsaved(mine);
    saving.current = saving.current
      .then(() => changeAccount({ [name]: value }))
      .catch(showProblem)
      .then(() => setUnsaved((latest) => (latest === mine ? null : latest)));
  }
  return [unsaved ? unsaved.value : account[name], change];
}

function obstacle() {
  if (!isSecureContext) return "Browsers allow push only on an https address.";
  if (!canPush()) return "It has no push. On an iPhone or iPad, first use Share, then Add to Home Screen.";
  return pushIsBlocked() && "Notifications are blocked in its settings for this site.";
}

function ThisBrowser() {
  const on = pushIsOn();
  const hindrance = obstacle();
  const turnOff = () => turnPushOff().then(() => pushDeclined.set(true));
  return html`
    <li>
      <span>
        <b>This browser</b>
        <small>${hindrance || (on ? "Push is on, even with this page closed." : "Push is off.")}</small>
      </span>
      ${!hindrance && html`<${Button} icon="bell" onClick=${on ? turnOff : turnPushOn}>${on ? "Turn off" : "Turn on"}<//>`}
    </li>
  `;
}

function OtherDevice({ id, kind, created_at: added }) {
  return html`
    <li>
      <span><b>${kind === "fcm" ? "A phone app" : "Another browser"}</b><small>Added ${relative(added)}</small></span>
      <${ConfirmButton}
        title="Stop pushing to this device?"
        verb="Stop"
        warning=${html`<p>Push can be turned on again on the device itself.</p>`}
        onConfirm=${() => remove(`/devices/${id}`)}
      >
        Remove
      <//>
    </li>
  `;
}

function Install() {
  const offer = useStore(installOffer);
  const install = () => offer.prompt().then(() => installOffer.set(null));
  return offer && html`<${Button} kind="quiet" icon="download" onClick=${install}>Install the app<//>`;
}

export function Notices({ account }) {
  const here = useStore(device);
  const devices = useOwnList("/devices");
  const [kinds, setKinds] = useSetting(account, "notices");
  const others = (devices.value ?? []).filter(({ id, current }) => !current && id !== here?.id);
  return html`
    <${Panel} title="Notices" action=${html`<${Install} />`}>
      <ul class="rows">
        <${ThisBrowser} />
        ${others.map((other) => html`<${OtherDevice} key=${other.id} ...${other} />`)}
      </ul>
      <${KindChecks} kinds=${kinds} onChange=${setKinds} />
      <${SoundCheck} />
    <//>
  `;
}
