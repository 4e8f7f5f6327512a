// The review at a glance: luck against mistakes, the graph, and the moves to learn from.

import { GAMES } from "../games/catalog.js";
import { html } from "../html.js";
import { SeatMark, seatName } from "../match/seat.js";
import { outcome } from "../match/terms.js";
import { link, replace } from "../router.js";
import { Button, LinkButton } from "../widgets/button.js";
import { Select } from "../widgets/form.js";
import { Page, Panel } from "../widgets/page.js";
import { Chances } from "./chances.js";
import { GRADES, tryAgain, verdict } from "./study.js";

export function Grade({ study, move }) {
  return html`
    <span class=${`grade ${move.grade}`}>
      ${GRADES[move.grade]}${move.loss > 0 && `, −${study.amount(move.loss)}`}
    </span>
  `;
}

function Comparison({ move }) {
  return html`
    <dl class="comparison">
      <div><dt>Played</dt><dd>${move.label}</dd></div>
      ${move.loss > 0 && html`<div><dt>Better</dt><dd><b>${move.best[0].label}</b></dd></div>`}
    </dl>
    ${move.why && html`<p>${move.why}</p>`}
  `;
}

function TurningPoint({ study, move, number }) {
  return html`
    <li class="turning-point">
      <div class="point-head">
        <span class=${`mark numbered ${move.grade}`}>${number}</span>
        <h3>Move ${study.numberOf(move)}</h3>
        <${Grade} study=${study} move=${move} />
      </div>
      <${Comparison} move=${move} />
      ${
        GAMES[study.match.game] &&
        html`
          <div class="buttons">
            <${LinkButton} kind="primary" href=${study.linkTo(move)}>Show on the board<//>
            <${Button} onClick=${() => tryAgain(study, move)}>Try it again<//>
          </div>
        `
      }
    </li>
  `;
}

function Counts({ study: { match, movesOf } }) {
  const grades = {
    best: "Best",
    good: "Good",
    inaccuracy: "Inaccuracies",
    mistake: "Mistakes",
    blunder: "Blunders",
  };
  const seats = [...match.seats.keys()];
  const count = (seat, grade) =>
    movesOf(seat).filter((move) => move.seat === seat && move.grade === grade).length;
  return html`
    <table class="grade-counts">
      <thead>
        <tr>
          ${Object.values(grades).map((name) => html`<th scope="col">${name}</th>`)}
        </tr>
      </thead>
      ${seats.map(
        (seat) => html`
          <tbody>
            <tr>
              <th scope="rowgroup" colspan="5"><${SeatMark} seat=${seat} /> ${seatName(match, seat)}</th>
            </tr>
            <tr>${Object.keys(grades).map((grade) => html`<td>${count(seat, grade)}</td>`)}</tr>
          </tbody>
        `,
      )}
    </table>
  `;
}

function OtherErrors({ study }) {
  const others = study.errors.filter((move) => !study.turningPoints.includes(move));
  if (!others.length) return null;
  return html`
    <${Panel} title="Other mistakes">
      <ol class="rows other-errors">
        ${others.map(
          (move) => html`
            <li>
              <a href=${study.linkTo(move)}>Move ${study.numberOf(move)}: ${move.label}</a>
              <${Grade} study=${study} move=${move} />
            </li>
          `,
        )}
      </ol>
    <//>
  `;
}

export function Summary({ study }) {
  const { match, review, invite, seat, team, turningPoints } = study;
  const path = `/matches/${match.id}`;
  const seats = [...match.seats.keys()];
  const rivals = team ? [] : seats.filter((other) => other !== seat);
  const title = team ? "The chance to win" : `${seatName(match, seat)}'s chance to win`;
  const choice =
    rivals.length > 0 &&
    html`
      <${Select}
        label="Review for"
        options=${seats.map((number) => [String(number), seatName(match, number)])}
        value=${String(seat)}
        onChange=${(chosen) => replace(`${path}/review`, { seat: chosen, invite })}
      />
    `;
  return html`
    <${Page} title="Review">
      <div class="review-head">
        <div>
          <p class="muted">Review · ${GAMES[match.game]?.name ?? match.game} · ${outcome(match)}</p>
          <h1>${verdict(study, seat)}</h1>
          ${rivals.map((other) => html`<p>${verdict(study, other)}</p>`)}
        </div>
        <div class="buttons">
          <${LinkButton} icon="back" href=${link(path, { invite })}>Result<//>
          <${LinkButton} icon="play" href=${link(path, { at: 0, invite })}>Replay<//>
        </div>
      </div>
      <${Panel} title=${title} action=${choice}>
        <${Chances} study=${study} label=${`${title} after each of the ${review.moves.length} moves`} />
        <p class="muted">
          ${"Dots mark mistakes, and numbers the turning points. "}
          Each move is judged only by what its player could know, so bad luck is never a mistake.
        </p>
      <//>
      <${Panel} title="Turning points">
        ${!turningPoints.length && html`<p class="empty">No move gave much away. Well played.</p>`}
        <ol class="turning-points">
          ${turningPoints.map((move, n) => html`<${TurningPoint} study=${study} move=${move} number=${n + 1} />`)}
        </ol>
      <//>
      <div class="pair">
        <${OtherErrors} study=${study} />
        <${Panel} title="Every decision"><${Counts} study=${study} /><//>
      </div>
    <//>
  `;
}
