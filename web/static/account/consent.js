// Letting an app or a device in. Who asks is what the server says, never what the address claims.

import { ensureAccount } from "../client/account.js";
import { get, getAll, post, session } from "../client/http.js";
import { useLoad, useStore } from "../hooks.js";
import { html, useState } from "../html.js";
import { go } from "../router.js";
import { Button, LinkButton } from "../widgets/button.js";
import { Field, Form, Select } from "../widgets/form.js";
import { Loaded, Page } from "../widgets/page.js";
import { logInLink, signUpLink } from "./returning.js";

const POWERS = {
  identity: "know your name",
  read: "see your matches, private ones and your hidden cards too, and read their chat",
  play: "start, join, play and resign matches as you, rated ones too, and chat as you",
};
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/** An app as the server names it: by a host, by a scheme, or as a device. */
export function appName(app) {
  if (app === "a device") return "A device";
  if (LOOPBACK.includes(app)) return "A program on your computer";
  return app.endsWith(":") ? `The app ${app.slice(0, -1)}` : app;
}

function Request({ asked: { client_id: name, scopes } }) {
  const included = { identity: true, read: scopes.includes("play") };
  const powers = Object.keys(POWERS).filter((scope) => included[scope] || scopes.includes(scope));
  return html`
    <p>It calls itself “<bdi>${name}</bdi>”, which nobody has checked. It will be able to:</p>
    <ul>
      ${powers.map((scope) => html`<li key=${scope}>${POWERS[scope]}</li>`)}
    </ul>
    <p class="muted">It cannot see your password or change your account. You can revoke it on your account page.</p>
  `;
}

function Answers({ onAnswer }) {
  const { username, kind } = useStore(session).account;
  return html`
    <div class="buttons">
      <${Button} kind="primary" onClick=${() => onAnswer(true)}>Allow<//>
      <${Button} onClick=${() => onAnswer(false)}>Refuse<//>
    </div>
    <p>
      ${kind === "guest" ? "You are a guest, " : "You are "}<b>${username}</b>${". "}
      ${kind === "guest" && html`<a href=${signUpLink()}>Sign up</a>${" to keep your matches. "}`}
      <a href=${logInLink()}>Use another account</a>
    </p>
  `;
}

function Consent({ accountId, children }) {
  const waysIn = html`
    <h1>An app asks who you are</h1>
    <p>You will see what it asks for before it gets anything.</p>
    <div class="buttons">
      <${LinkButton} kind="primary" href=${logInLink()}>Log in<//>
      <${LinkButton} href=${signUpLink()}>Sign up<//>
      <${Button} onClick=${ensureAccount}>Go on as a guest<//>
    </div>
  `;
  return html`
    <${Page} title="Let an app in" narrow>
      <section class="panel consent">${accountId ? children : waysIn}</section>
    <//>
  `;
}

function AppQuestion({ query }) {
  const request = useLoad((signal) => get("/oauth/request", query, { signal }), []);
  const [answered, setAnswered] = useState(false);

  async function answer(approve) {
    location.replace((await post("/oauth/approvals", { ...query, approve })).redirect_to);
    // An app's own scheme opens the app, and leaves this page where it is.
    setAnswered(true);
  }

  if (answered) return html`<h1>Back to the app</h1><p role="status">You can close this page.</p>`;
  return html`
    <${Loaded} from=${request}>
      ${(asked) => html`
        <h1>${appName(asked.app)} asks to use your account</h1>
        <${Request} asked=${asked} />
        <${Answers} onAnswer=${answer} />
      `}
    <//>
  `;
}

function DeviceQuestion({ code }) {
  const path = `/oauth/devices/${code.replace(/[^a-z]/gi, "") || "-"}`;
  const request = useLoad((signal) => Promise.all([get(path, {}, { signal }), getAll("/bots")]), []);
  const [bot, setBot] = useState("");
  const [approved, setApproved] = useState(null);
  const answer = (approve) => post(path, { approve, bot: bot || null }).then(() => setApproved(approve));

  if (approved !== null)
    return html`<h1>${approved ? "The device is in" : "Refused"}</h1><p role="status">You can close this page.</p>`;
  return html`
    <${Loaded} from=${request}>
      ${([asked, bots]) => html`
        <h1>A device asks to use your account</h1>
        <p>
          ${"Allow it only if you started this yourself, and it shows the code "}<b>${code.toUpperCase()}</b>.
          ${" If somebody sent you this link, refuse."}
        </p>
        <${Request} asked=${asked} />
        ${
          bots.length > 0 &&
          html`<${Select}
            label="It acts as"
            options=${[["", "Me"], ...bots.map(({ username }) => [username, `My bot ${username}`])]}
            value=${bot}
            onChange=${setBot}
          />`
        }
        <${Answers} onAnswer=${answer} />
      `}
    <//>
    ${request.problem && html`<p><a href="#/device">Enter another code</a></p>`}
  `;
}

function CodeForm() {
  return html`
    <h1>Connect a device</h1>
    <${Form} submit="Go on" onSubmit=${(values) => go("/device", values)}>
      <${Field} label="The code that it shows" name="code" required autocomplete="off" spellcheck=${false} />
    <//>
  `;
}

// The keys keep a page that changes its address from showing one request and answering another.

export function AuthorizePage({ query, accountId }) {
  return html`
    <${Consent} accountId=${accountId}><${AppQuestion} key=${JSON.stringify([query, accountId])} query=${query} /><//>
  `;
}

export function DevicePage({ query: { code }, accountId }) {
  return html`
    <${Consent} accountId=${accountId}>
      ${code ? html`<${DeviceQuestion} key=${`${code} ${accountId}`} code=${code} />` : html`<${CodeForm} />`}
    <//>
  `;
}
