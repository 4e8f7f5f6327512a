import { get, getAll, nextPage, session } from "../client/http.js";
import { isMyTurn } from "../client/matches.js";
import { onPublicChange } from "../client/public-changes.js";
import { byUrgency, invitesMe, waitsForMe } from "../client/waiting.js";
import { GAMES } from "../games/catalog.js";
import { useInterval, useLoad } from "../hooks.js";
import { classes, html, useEffect, useMemo, useState } from "../html.js";
import { seatName } from "../match/seat.js";
import { clockTerms, outcome } from "../match/terms.js";
import { link } from "../router.js";
import { Button } from "../widgets/button.js";
import { Loaded } from "../widgets/page.js";
import { countdown, counted, relative } from "../words.js";
import { useRatedLabel } from "./rating-changes.js";

const REFRESH_MS = 15_000;
const BRIEF_ROWS = 5;

function standing(match) {
  if (isMyTurn(match)) return "Your turn";
  if (invitesMe(match)) return "You are invited";
  if (match.status === "running") return `${seatName(match, match.to_act)} to move`;
  if (match.status !== "open") return outcome(match);
  return `Waiting for ${counted(match.seats.filter((seat) => seat.status !== "playing").length, "player")}`;
}

function TimeLeft({ match }) {
  const skew = useMemo(() => Date.parse(match.server_time) - Date.now(), [match]);
  const left = (Date.parse(match.deadline) - skew - Date.now()) / 1000;
  const [, redraw] = useState();
  useInterval(() => redraw({}), left < 3660 ? 1000 : 30_000);
  return html`<time datetime=${match.deadline}>${countdown(left)} left</time>`;
}

/** Changes of rating are those of `playerId`. */
export function MatchRows({ matches, empty, playerId = session.get()?.account.id }) {
  const rated = useRatedLabel(matches, playerId);
  const known = matches.filter((match) => GAMES[match.game]);
  if (!known.length) return html`<p class="empty">${empty}</p>`;
  return html`
    <ul class="matches">
      ${known.map((match) => {
        const when =
          match.status === "open" ? clockTerms(match.clock) : relative(match.ended_at ?? match.started_at);
        return html`
          <li key=${match.id}>
            <a href=${link(`/matches/${match.id}`)}>
              <img src=${GAMES[match.game].cover} alt="" />
              <span class="who">
                <b>${match.seats.map((_, seat) => seatName(match, seat)).join(", ")}</b>
                <small>
                  ${[GAMES[match.game].name, rated(match), match.origin === "import" && "Imported", when].filter(Boolean).join(" · ")}
                </small>
                ${
                  match.status === "running" &&
                  html`<small class="progress">${match.deadline && html`<${TimeLeft} match=${match} />`}${match.progress}</small>`
                }
              </span>
              <span class=${classes("standing", waitsForMe(match) && "calls")}>${standing(match)}</span>
            </a>
          </li>
        `;
      })}
    </ul>
  `;
}

/** A list's first page and a button for each further one. `children(results)` draws them. */
export function Paged({ first, children }) {
  const [more, setMore] = useState({});
  const pages = more.after === first ? [first, ...more.pages] : [first];
  const extend = async () =>
    setMore({ after: first, pages: [...pages.slice(1), await nextPage(pages.at(-1))] });
  return html`
    ${children(pages.flatMap((page) => page.results))}
    ${pages.at(-1).next && html`<${Button} onClick=${extend}>Show more<//>`}
  `;
}

/** All the caller's matches that have not ended, most urgent first, and then a first page of the rest. */
async function ownMatchesFirst(filter, signal) {
  const all = (status) => getAll("/matches", { ...filter, status }, { signal });
  const unended = [...(await all("open")), ...(await all("running"))];
  const page = await get("/matches", { ...filter, limit: Math.min(200, unended.length + 20) }, { signal });
  return { ...page, results: [...unended.toSorted(byUrgency), ...page.results] };
}

/** The first page, or with `others`, as many as it takes to find some that are not the caller's. */
async function firstMatches(filter, others, signal) {
  if (filter.mine) return ownMatchesFirst(filter, signal);
  let page = await get("/matches", { ...filter, limit: 20 }, { signal });
  if (!others) return page;
  const results = [];
  for (;;) {
    results.push(...page.results.filter((match) => !match.your_seats.length));
    if (results.length >= BRIEF_ROWS || !page.next) return { results };
    page = await nextPage(page, { signal });
  }
}

/**
 * The matches that `GET /matches` gives for `filter`. A `brief` list is short and keeps itself fresh,
 * and may be of `others`, which leaves out the caller's own. A `live` one also follows the feed.
 */
export function MatchList({ filter, empty, brief, others, live, playerId }) {
  const page = useLoad(
    (signal) => firstMatches(filter, others, signal),
    [JSON.stringify(filter), session.get()?.token],
  );
  useInterval(() => document.hidden || !navigator.onLine || page.reload(), brief ? REFRESH_MS : null);
  useEffect(() => (live ? onPublicChange(page.reload) : undefined), [live]);

  function rows(matches) {
    const wanted = [...new Map(matches.map((match) => [match.id, match])).values()];
    return html`<${MatchRows} matches=${brief ? wanted.slice(0, BRIEF_ROWS) : wanted} empty=${empty} playerId=${playerId} />`;
  }

  const list = (first) => (brief ? rows(first.results) : html`<${Paged} first=${first}>${rows}<//>`);
  return html`<${Loaded} from=${page}>${list}<//>`;
}
