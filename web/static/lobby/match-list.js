import { get, nextPage, session } from "../client/http.js";
import { isMyTurn } from "../client/matches.js";
import { invitesMe, waitsForMe } from "../client/waiting.js";
import { GAMES } from "../games/catalog.js";
import { useInterval, useLoad } from "../hooks.js";
import { classes, html, useMemo, useState } from "../html.js";
import { seatName } from "../match/seat.js";
import { clockTerms, outcome } from "../match/terms.js";
import { link } from "../router.js";
import { Button } from "../widgets/button.js";
import { Loaded } from "../widgets/page.js";
import { countdown, counted, relative } from "../words.js";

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

export function MatchRows({ matches, empty }) {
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
                  ${[GAMES[match.game].name, match.rated && "Rated", match.origin === "import" && "Imported", when].filter(Boolean).join(" · ")}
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

/**
 * The matches that `GET /matches` gives for `filter`. A `brief` list is short and keeps itself fresh,
 * and one of `others` leaves out the caller's own.
 */
export function MatchList({ filter, empty, brief, others }) {
  const query = { ...filter, limit: 20 };
  const page = useLoad(
    (signal) => get("/matches", query, { signal }),
    [JSON.stringify(query), session.get()?.token],
  );
  useInterval(() => document.hidden || !navigator.onLine || page.reload(), brief ? REFRESH_MS : null);

  function rows(matches) {
    const wanted = matches.filter((match) => !others || !match.your_seats.length);
    if (filter.order === "deadline") wanted.sort((a, b) => waitsForMe(b) - waitsForMe(a));
    return html`<${MatchRows} matches=${brief ? wanted.slice(0, BRIEF_ROWS) : wanted} empty=${empty} />`;
  }

  const list = (first) => (brief ? rows(first.results) : html`<${Paged} first=${first}>${rows}<//>`);
  return html`<${Loaded} from=${page}>${list}<//>`;
}
