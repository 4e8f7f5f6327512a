// What must be known on whichever page is open: a live search, how a search ended, and an ended login.

import { logInLink } from "../account/returning.js";
import { endedLogin } from "../client/account.js";
import { isLive, markSeen, stopSearch } from "../client/queue.js";
import { useStore } from "../hooks.js";
import { classes, html } from "../html.js";
import { link, route } from "../router.js";
import { Button, LinkButton } from "../widgets/button.js";
import { inWords, useSearches } from "./searches.js";

function Banner({ text, calls, onDismiss, children }) {
  return html`
    <div class=${classes("banner", calls && "calls")} role="status">
      <p>${text}</p>
      <div class="buttons">
        ${children}
        ${onDismiss && html`<${Button} kind="quiet" icon="close" aria-label="Dismiss" onClick=${onDismiss} />`}
      </div>
    </div>
  `;
}

function LiveSearch({ entry }) {
  return html`
    <${Banner} text=${`Looking for players: ${inWords(entry)}.`}>
      <${Button} onClick=${() => stopSearch(entry)}>Stop looking<//>
    <//>
  `;
}

function EndedSearch({ ending }) {
  const { entry, matchId } = ending;
  const dismiss = () => markSeen(ending);
  if (matchId) {
    return html`
      <${Banner} calls text=${`Your search found a match: ${inWords(entry)}.`} onDismiss=${!isLive(entry) && dismiss}>
        <${LinkButton} kind="primary" href=${link(`/matches/${matchId}`)}>Open the match<//>
      <//>
    `;
  }
  return html`
    <${Banner} text=${`Your search ended without a match: ${inWords(entry)}.`} onDismiss=${dismiss}>
      <${LinkButton} href=${link("/queue", { game: entry.game })} onClick=${dismiss}>Search again<//>
    <//>
  `;
}

function EndedLogin({ account, path }) {
  const guest = account.kind === "guest";
  const what = guest
    ? "Your guest account is no longer open in this browser"
    : `Your login as ${account.username} has ended`;
  return html`
    <${Banner} text=${`${what}, so you see this page as a visitor.`} onDismiss=${() => endedLogin.set(null)}>
      ${!guest && path !== "/login" && html`<${LinkButton} kind="primary" href=${logInLink()}>Log in again<//>`}
    <//>
  `;
}

export function Banners() {
  const { path } = useStore(route);
  const account = useStore(endedLogin);
  const { waiting, ended } = useSearches();
  const live = path === "/queue" ? [] : waiting.filter(isLive);
  const banners = [
    account && html`<${EndedLogin} key="login" account=${account} path=${path} />`,
    ...live.map((entry) => html`<${LiveSearch} key=${entry.id} entry=${entry} />`),
    ...ended
      .filter(({ seen }) => !seen)
      .map((ending) => html`<${EndedSearch} key=${ending.entry.id} ending=${ending} />`),
  ].filter(Boolean);
  return banners.length > 0 && html`<aside class="banners" aria-label="News">${banners}</aside>`;
}
