// The review of an ended match: asking for it, waiting for it, and choosing what of it to show.

import { ensureAccount } from "../client/account.js";
import { get, getAll, post, session } from "../client/http.js";
import { GAMES } from "../games/catalog.js";
import { useLoad } from "../hooks.js";
import { html, useState } from "../html.js";
import { Button } from "../widgets/button.js";
import { Loaded, Page } from "../widgets/page.js";
import { Position } from "./position.js";
import { studyOf } from "./study.js";
import { Summary } from "./summary.js";

const POLL_MS = 600;

const isOutdated = ({ moves, seats }) => moves.length > 0 && !seats[0].account;

/** Asking takes an account, so a passer-by is made a guest only if there is no review of today's kind. */
async function ask(path, invite, signal) {
  const made = session.get() ? null : await get(path, { invite }, { signal }).catch(() => null);
  if (made && made.status !== "failed" && !isOutdated(made)) return made;
  try {
    await ensureAccount();
    return await post(path, {}, { query: { invite }, signal, tries: 3 });
  } catch (problem) {
    if (made?.status === "done") return made;
    throw problem;
  }
}

async function loadReview(id, invite, signal, onWaiting) {
  const match = await get(`/matches/${id}`, { invite }, { signal });
  const path = `/matches/${id}/review`;
  let review = await ask(path, invite, signal);
  while (review.status === "queued" || review.status === "running") {
    onWaiting(review);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    review = await get(path, { invite }, { signal });
  }
  return { match, review, events: await getAll(`/matches/${id}/events`, { invite }, { signal }) };
}

function Waiting({ review: { status, progress } }) {
  return html`
    <div class="loading" role="status">
      <p>${status === "queued" ? "The review is waiting for its turn…" : "Going through every move…"}</p>
      <progress aria-label="Review" value=${progress} />
    </div>
  `;
}

function Review({ id, query }) {
  const [waiting, setWaiting] = useState(null);
  const loading = useLoad((signal) => loadReview(id, query.invite, signal, setWaiting), [id, query.invite]);
  const { match, review } = loading.value ?? {};
  if (review?.moves.length) {
    const study = studyOf(loading.value, query);
    const move = GAMES[match.game] && review.moves.find(({ version }) => version === Number(query.at));
    return move?.best.length
      ? html`<${Position} study=${study} move=${move} retrying=${Boolean(query.retry) && study.isCurrent} />`
      : html`<${Summary} study=${study} />`;
  }
  const nothing = () =>
    review.status === "failed"
      ? html`
          <div class="empty" role="alert">
            <p>The review could not be made.</p>
            <${Button} onClick=${loading.reload}>Try again<//>
          </div>
        `
      : html`<p class="empty">No move was made, so there is nothing to review.</p>`;
  return html`
    <${Page} title="Review" narrow>
      ${
        waiting && !review && !loading.problem
          ? html`<${Waiting} review=${waiting} />`
          : html`<${Loaded} from=${loading}>${nothing}<//>`
      }
    <//>
  `;
}

export function ReviewPage({ id, query, accountId }) {
  // What one account was shown must not outlast it, hence the key.
  return html`<${Review} key=${accountId} id=${id} query=${query} />`;
}
