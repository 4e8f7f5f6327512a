// What must be known on whichever page is open: a match that has started, one's tournaments and searches,
// the offer of a rematch, a ban, and an ended login.

import { logInLink } from "../account/returning.js";
import { endedLogin } from "../client/account.js";
import { get } from "../client/http.js";
import { hasEnded, hostOf, leaveMatch } from "../client/matches.js";
import { isLive, markSeen, stopSearch } from "../client/queue.js";
import { invitesMe, refreshWaiting, waiting as waitingMatches } from "../client/waiting.js";
import { GAMES } from "../games/catalog.js";
import { useLoad, useRefresh, useStore } from "../hooks.js";
import { classes, html } from "../html.js";
import { RematchButton } from "../match/rematch.js";
import { explain } from "../refusals.js";
import { link, route } from "../router.js";
import { persistentStore } from "../store.js";
import { entries, suspension } from "../tournaments/entries.js";
import { isOut, NextRound, situation } from "../tournaments/situation.js";
import { Button, LinkButton } from "../widgets/button.js";
import { Contact } from "../widgets/contact.js";
import { acknowledge, acknowledged, ownMatches, unnoticedMatches } from "./own-matches.js";
import { inWords, useSearches } from "./searches.js";

const DISMISSED_KEPT = 100;
const dismissed = persistentStore("tatami.dismissed-entries", []);
const dismissNews = (news) => dismissed.set([...dismissed.get(), news].slice(-DISMISSED_KEPT));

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
  const goesOn = useStore(ownMatches).some(({ id }) => id === matchId);
  const found = useLoad((signal) => matchId && get(`/matches/${matchId}`, {}, { signal }), [goesOn]);
  useRefresh(found.reload);
  if (matchId && !(found.value && hasEnded(found.value))) {
    return html`
      <${Banner} calls text=${`Your search found a match: ${inWords(entry)}.`} onDismiss=${!isLive(entry) && dismiss}>
        <${LinkButton} kind="primary" href=${link(`/matches/${matchId}`)}>Open the match<//>
      <//>
    `;
  }
  const fate = found.value?.status === "aborted" ? "was called off" : "has ended";
  const news = matchId ? `The match that your search found ${fate}` : "Your search ended without a match";
  return html`
    <${Banner} text=${`${news}: ${inWords(entry)}.`} onDismiss=${dismiss}>
      <${LinkButton} href=${link("/queue", { game: entry.game })} onClick=${dismiss}>Search again<//>
    <//>
  `;
}

function RematchOffer({ match }) {
  return html`
    <${Banner} calls text=${`${hostOf(match)} offers a rematch.`} onDismiss=${() => dismissNews(match.id)}>
      <${RematchButton} of=${match.rematch_of}>Accept<//>
      <${Button} onClick=${() => leaveMatch(match).finally(refreshWaiting)}>Decline<//>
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

function Suspended({ problem }) {
  return html`<${Banner} calls text=${html`<bdi>${explain(problem).text}</bdi> <${Contact} />`} />`;
}

function StartedMatches({ matches, cups }) {
  const [{ id, game, tournament_id }] = matches;
  const cup = cups.find(({ tournament }) => tournament.id === tournament_id)?.tournament;
  const which = cup ? `in “${cup.name}”` : `of ${GAMES[game]?.name ?? game}`;
  const text = `Your match ${which} has started${matches.length > 1 ? `, and ${matches.length - 1} more` : ""}.`;
  return html`
    <${Banner} calls text=${text} onDismiss=${() => matches.forEach((match) => acknowledge(match.id))}>
      <${LinkButton} kind="primary" href=${link(`/matches/${id}`)}>Open the match<//>
    <//>
  `;
}

/** It changes whenever there is something new to tell. */
const newsOf = (entry) => {
  const { id, status, round, next_round } = entry.tournament;
  return (isOut(entry) ? [id, entry.state] : [id, entry.state, entry.match_id, status, round, next_round]).join();
};

function Entry({ entry }) {
  const { tournament, match_id: matchId, skew } = entry;
  const next = !isOut(entry) && !matchId && html`<${NextRound} tournament=${tournament} skew=${skew} />`;
  const dismiss = () => dismissNews(newsOf(entry));
  return html`
    <${Banner} text=${html`<bdi>${tournament.name}</bdi>: ${situation(entry)} ${next}`} onDismiss=${dismiss}>
      ${
        matchId
          ? html`<${LinkButton} kind="primary" href=${link(`/matches/${matchId}`)}>Back to the match<//>`
          : html`<${LinkButton} href=${link(`/tournaments/${tournament.id}`)}>See the table<//>`
      }
    <//>
  `;
}

export function Banners() {
  const { path } = useStore(route);
  const account = useStore(endedLogin);
  const { waiting, ended } = useSearches();
  const live = path === "/queue" ? [] : waiting.filter(isLive);
  const [banned, cups, closed] = [useStore(suspension), useStore(entries), useStore(dismissed)];
  useStore(ownMatches);
  useStore(acknowledged);
  // A search tells of its own match.
  const searched = ({ id, origin }) =>
    (origin === "queue" && waiting.some(isLive)) || ended.some(({ matchId }) => matchId === id);
  const started = unnoticedMatches().filter((match) => !searched(match));
  const isNews = (entry) =>
    situation(entry) &&
    !closed.includes(newsOf(entry)) &&
    ![`/tournaments/${entry.tournament.id}`, `/matches/${entry.match_id}`].includes(path) &&
    !started.some((match) => match.tournament_id === entry.tournament.id);
  const offer = useStore(waitingMatches)?.find(
    (match) => match.rematch_of && invitesMe(match) && !closed.includes(match.id) && path !== `/matches/${match.id}`,
  );
  const banners = [
    banned && html`<${Suspended} key="ban" problem=${banned} />`,
    started.length > 0 && html`<${StartedMatches} key="started" matches=${started} cups=${cups} />`,
    ...cups.filter(isNews).map((entry) => html`<${Entry} key=${entry.tournament.id} entry=${entry} />`),
    offer && html`<${RematchOffer} key="rematch" match=${offer} />`,
    account && html`<${EndedLogin} key="login" account=${account} path=${path} />`,
    ...live.map((entry) => html`<${LiveSearch} key=${entry.id} entry=${entry} />`),
    ...ended
      .filter(({ seen }) => !seen)
      .map((ending) => html`<${EndedSearch} key=${ending.entry.id} ending=${ending} />`),
  ].filter(Boolean);
  return banners.length > 0 && html`<aside class="banners" aria-label="News">${banners}</aside>`;
}
