// Picks the page for the address, and starts the client.

import { AuthorizePage, DevicePage } from "./account/consent.js";
import { AccountPage } from "./account/page.js";
import { LogIn, SignUp } from "./account/sign-in.js";
import { refreshAccount } from "./client/account.js";
import { session } from "./client/http.js";
import { refreshServer } from "./client/server.js";
import { loadGames } from "./games/catalog.js";
import { useStore } from "./hooks.js";
import { html, render, useLayoutEffect } from "./html.js";
import { Banners } from "./lobby/banners.js";
import { Home } from "./lobby/home.js";
import { Leaderboards } from "./lobby/leaderboards.js";
import { Matches } from "./lobby/matches.js";
import { NewMatch } from "./lobby/new-match.js";
import { Profile } from "./lobby/profile.js";
import { Queue } from "./lobby/queue.js";
import { MatchPage } from "./match/page.js";
import { Moderation } from "./moderation/page.js";
import { AdmissionDialog, Privacy } from "./people/site.js";
import { startApp } from "./notices/app.js";
import { UnsubscribePage, VerifyPage } from "./notices/email.js";
import { ForgotPage, RecoverPage } from "./notices/recovery.js";
import { ReviewPage } from "./review/page.js";
import { route } from "./router.js";
import { guardSecondTaps } from "./second-tap.js";
import { Tournaments } from "./tournaments/list.js";
import { NewTournament } from "./tournaments/new.js";
import { TournamentPage } from "./tournaments/page.js";
import { loadArt } from "./widgets/art.js";
import { Page } from "./widgets/page.js";
import { Toast } from "./widgets/toast.js";

// An id is put into API paths, so it may hold nothing that could change one.
const ROUTES = [
  [/^\/$/, Home],
  [/^\/new$/, NewMatch],
  [/^\/queue$/, Queue],
  [/^\/matches$/, Matches],
  [/^\/matches\/([\w-]+)$/, MatchPage],
  [/^\/tournaments$/, Tournaments],
  [/^\/tournaments\/new$/, NewTournament],
  [/^\/tournaments\/([\w-]+)$/, TournamentPage],
  [/^\/matches\/([\w-]+)\/review$/, ReviewPage],
  [/^\/leaderboards$/, Leaderboards],
  [/^\/players\/([\w-]+)$/, Profile],
  [/^\/login$/, LogIn],
  [/^\/signup$/, SignUp],
  [/^\/account$/, AccountPage],
  [/^\/authorize$/, AuthorizePage],
  [/^\/device$/, DevicePage],
  [/^\/moderation$/, Moderation],
  [/^\/privacy$/, Privacy],
  [/^\/forgot$/, ForgotPage],
  [/^\/recover$/, RecoverPage],
  [/^\/verify$/, VerifyPage],
  [/^\/unsubscribe$/, UnsubscribePage],
];

function NotFound() {
  return html`<${Page} title="Not found" narrow><p class="empty">There is no such page.</p><//>`;
}

function App() {
  const { path, query } = useStore(route);
  const accountId = useStore(session)?.account.id;
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [path]);
  const [pattern, page] = ROUTES.find(([candidate]) => candidate.test(path)) ?? [/./, NotFound];
  return html`
    <${Banners} />
    <${page} key=${path} id=${path.match(pattern)[1]} query=${query} accountId=${accountId} />
    <${AdmissionDialog} />
    <${Toast} />
  `;
}

guardSecondTaps();
refreshAccount();
startApp();
await Promise.all([refreshServer(), loadArt(), loadGames()]);
render(html`<${App} />`, document.getElementById("app"));
