// The frame around every page but a match in play.

import { linkedCode, logInLink, signUpLink } from "../account/returning.js";
import { session } from "../client/http.js";
import { server } from "../client/server.js";
import { useStore, useTitle } from "../hooks.js";
import { classes, html } from "../html.js";
import { theme } from "../preferences.js";
import { explain } from "../refusals.js";
import { link, route } from "../router.js";
import { Icon } from "./art.js";
import { Button, LinkButton } from "./button.js";
import { Contact } from "./contact.js";
import { Choice } from "./form.js";
import { NextStep } from "./refusal.js";

const SECTIONS = [
  ["/", "Play"],
  ["/matches", "Matches"],
  ["/tournaments", "Tournaments"],
  ["/leaderboards", "Leaderboards"],
];

export function Brand() {
  const { name } = useStore(server);
  return html`
    <a class="brand" href="#/">
      <img src="/static/art/logo.svg" alt="" /><span class=${classes(name.length > 10 && "long")}>${name}</span>
    </a>
  `;
}

export function ThemeChoice() {
  const options = [
    ["auto", "System"],
    ["light", "Light"],
    ["dark", "Dark"],
  ];
  return html`<${Choice} label="Theme" options=${options} value=${useStore(theme)} onChange=${theme.set} />`;
}

export function Page({ title, narrow, children }) {
  const account = useStore(session)?.account;
  const { path } = useStore(route);
  const invited = useStore(linkedCode) && !account && !["/signup", "/login"].includes(path);
  useTitle(title);
  return html`
    <header class="site-head">
      <${Brand} />
      <nav aria-label="Sections">
        ${SECTIONS.map(
          ([target, text]) =>
            html`<a href=${link(target)} aria-current=${path === target && "page"}>${text}</a>`,
        )}
        <a href="/docs">API</a>
      </nav>
      ${
        account
          ? html`<${LinkButton} kind="quiet" icon="person" href="#/account">${account.username}<//>`
          : html`<${LinkButton} href=${logInLink()}>Log in<//>`
      }
    </header>
    <main class=${classes("page", narrow && "narrow")}>
      ${invited && html`<p>You have this site's code. <a href=${signUpLink()}>Sign up with it</a></p>`}
      ${children}
    </main>
    <footer class="site-foot">
      <p>
        ${"Ninjato and Strawberry Ninja belong to their designers and publishers. "}
        The art and the standard decks here are Tatami's own.
      </p>
      <div class="site-links">
        <a href="#/privacy">Privacy</a>
        ${account?.moderator && html`<a href="#/moderation">Moderation</a>`}
        <${Contact} />
      </div>
      <${ThemeChoice} />
    </footer>
  `;
}

/** Renders `children(value)` once `useLoad` has one, and until then its progress or its problem. */
export function Loaded({ from: { value, problem, reload }, children }) {
  if (value !== undefined) return children(value);
  if (!problem) return html`<p class="loading" role="status">Loading…</p>`;
  const { text, step } = explain(problem);
  return html`
    <div class="empty" role="alert">
      <${Icon} name="warning" />
      <p>${text}</p>
      <${NextStep} step=${step} />
      ${!step && problem.status !== 404 && html`<${Button} onClick=${reload}>Try again<//>`}
    </div>
  `;
}

export function Panel({ title, action, children }) {
  return html`
    <section class="panel" aria-label=${title}>
      <div class="panel-head"><h2>${title}</h2>${action}</div>
      ${children}
    </section>
  `;
}
