// The review at a glance: what decided the match, the graph, and the moves to learn from.

import { GAMES } from "../games/catalog.js";
import { html } from "../html.js";
import { SeatMark, seatName } from "../match/seat.js";
import { link, replace } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { Select } from "../widgets/form.js";
import { Page, Panel } from "../widgets/page.js";
import { counted } from "../words.js";
import { headline, Walk } from "./account.js";
import { Chances } from "./chances.js";
import { GRADES } from "./study.js";
import { Yardstick } from "./yardstick.js";

export function Grade({ study: { unit }, move }) {
  return html`
    <span class=${`grade ${move.grade}`}>
      ${GRADES[move.grade]}${move.loss > 0 && `, −${unit.figure(move.loss)} ${unit.name}`}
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
            ${study.isCurrent && html`<${LinkButton} href=${study.linkTo(move, true)}>Try it again<//>`}
          </div>
        `
      }
    </li>
  `;
}

function Counts({ study: { match, movesOf, unit } }) {
  const grades = {
    best: "Best",
    good: "Good",
    inaccuracy: "Inaccuracies",
    mistake: "Mistakes",
    blunder: "Blunders",
  };
  const seats = [...match.seats.keys()];
  function cell(seat, grade) {
    const moves = movesOf(seat).filter((move) => move.seat === seat && move.grade === grade);
    const loss = moves.reduce((sum, move) => sum + move.loss, 0);
    return html`<td>${moves.length}${loss > 0 && html` <small>${unit.change(-loss)}</small>`}</td>`;
  }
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
            <tr>${Object.keys(grades).map((grade) => cell(seat, grade))}</tr>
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

function Swings({ study }) {
  const { match, invite, seat, swings, unit } = study;
  if (!swings.length) return null;
  return html`
    <${Panel} title="The largest swings of luck">
      <ol class="rows other-errors">
        ${swings.map(
          (move) => html`
            <li>
              <a href=${link(`/matches/${match.id}`, { at: move.version, invite })}>
                Move ${study.numberOf(move)}: ${study.storyOf(move)}
              </a>
              <span class="grade swing">${unit.change(move.luck[seat])} ${unit.name}</span>
            </li>
          `,
        )}
      </ol>
    <//>
  `;
}

function Accuracy({ study }) {
  const { match, review, name, decisions, unit } = study;
  if (!decisions.length) return null;
  const loss = decisions.reduce((sum, move) => sum + move.loss, 0) / decisions.length;
  const walk = html`<${LinkButton} href=${study.linkTo(decisions[0])}>Step through them<//>`;
  return html`
    <${Panel} title=${counted(decisions.length, "decision")} action=${GAMES[match.game] && walk}>
      <${Yardstick} name=${name} loss=${loss} levels=${review.levels} unit=${unit} />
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
          <p class="muted">Review · ${GAMES[match.game]?.name ?? match.game}</p>
          <h1>${headline(study)}</h1>
        </div>
        <div class="buttons">
          ${choice}
          <${LinkButton} icon="back" href=${link(path, { invite })}>Result<//>
          <${LinkButton} icon="play" href=${link(path, { at: 0, invite })}>Replay<//>
        </div>
      </div>
      <div class="pair">
        ${study.isCurrent && html`<${Panel} title="How it came about"><${Walk} study=${study} /><//>`}
        <${Accuracy} study=${study} />
      </div>
      <${Panel} title=${title}>
        <${Chances} study=${study} label=${`${title} after each of the ${review.moves.length} moves`} />
        <p class="muted">
          ${"Dots mark mistakes, numbers the turning points, and diamonds the largest swings of luck. "}
          Each move is judged only by what its player could know, so bad luck is never a mistake.
        </p>
      <//>
      <${Panel} title="Turning points">
        ${!turningPoints.length && html`<p class="empty">No move that was made gave much away.</p>`}
        <ol class="turning-points">
          ${turningPoints.map((move, n) => html`<${TurningPoint} study=${study} move=${move} number=${n + 1} />`)}
        </ol>
      <//>
      <div class="pair">
        <${OtherErrors} study=${study} />
        <${Swings} study=${study} />
      </div>
      <${Panel} title="Every decision, and what each kind cost"><${Counts} study=${study} /><//>
    <//>
  `;
}
