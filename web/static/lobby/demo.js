// The front page's way into a reviewed match, for somebody who has played none.

import { get } from "../client/http.js";
import { GAMES } from "../games/catalog.js";
import { useInterval, useLoad } from "../hooks.js";
import { html } from "../html.js";
import { seatName } from "../match/seat.js";
import { link } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { LineChart } from "../widgets/chart.js";
import { counted, listed } from "../words.js";

const POLL_MS = 2000;

/** A duel between unequal levels is the easiest to follow, and has mistakes to show. */
const isTelling = ({ seats }) => seats.length === 2 && seats[0].level !== seats[1].level;

/** The only imports that a visitor can list are the demo matches. A site may have none. */
export function useDemo() {
  const query = { origin: "import", status: "finished" };
  const page = useLoad((signal) => get("/matches", query, { signal, token: null }), []).value;
  const demos = page?.results.filter(({ game }) => GAMES[game]) ?? [];
  return demos.find((match) => GAMES[match.game].competitive && isTelling(match)) ?? demos[0];
}

export const reviewLink = (match) => link(`/matches/${match.id}/review`);

function Glimpse({ match, review }) {
  const lines = match.seats.map((_, seat) => review.moves.map((move) => 100 * move.win_chances[seat]));
  const errors = review.moves.filter(({ grade }) => grade === "mistake" || grade === "blunder").length;
  return html`
    <figure>
      <${LineChart} label="Each seat's chance to win, move by move" lines=${lines} />
      <figcaption class="muted">
        Chance to win in %, over ${counted(review.moves.length, "move")} with ${counted(errors, "mistake")}.
      </figcaption>
    </figure>
  `;
}

export function DemoPanel({ match }) {
  const path = `/matches/${match.id}`;
  const { value: review, reload } = useLoad((signal) => get(`${path}/review`, {}, { signal }), [path]);
  useInterval(
    () => document.hidden || reload(),
    ["queued", "running"].includes(review?.status) ? POLL_MS : null,
  );
  const players = listed(match.seats.map((_, seat) => seatName(match, seat)));
  return html`
    <section class="panel demo" aria-label="Luck or skill?">
      <div class="panel-head"><h2>Luck or skill?</h2></div>
      <p>
        ${"Every match can be reviewed, move by move. "}
        Here is one of ${GAMES[match.game].name}, played by ${players}.
      </p>
      <div class="buttons">
        <${LinkButton} icon="hint" href=${reviewLink(match)}>See the review<//>
        <${LinkButton} kind="quiet" icon="history" href=${link(path, { at: 0 })}>Watch the replay<//>
      </div>
      ${review?.moves.length > 0 && html`<${Glimpse} match=${match} review=${review} />`}
    </section>
  `;
}
