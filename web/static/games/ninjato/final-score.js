import { classes, html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { SeatLabel } from "../../match/seat.js";
import { Art } from "../../widgets/art.js";
import { ordinal, titled } from "../../words.js";
import { RUMOR_KINDS } from "./cards.js";

const ROWS = [
  ["Won in play", "honor", (score) => score.total - score.honor],
  ["Treasures left", "vase", (score) => score.treasures],
  ["Elites beaten", "strength", (score) => score.elites],
  ...RUMOR_KINDS.map((kind) => [`${titled(kind)} rumors`, kind, (score) => score[kind]]),
];

/** Where each seat's honor came from, as the last action's facts tell it. */
export function FinalScore() {
  const { match, events } = useTable();
  const facts = events.flatMap((event) => event.facts ?? []);
  // A seat that left ranks last whatever it scored, which only the match's result knows.
  const ranks = match.result?.ranks ?? facts.find(({ type }) => type === "game_ended").ranks;
  const scores = facts
    .filter(({ type }) => type === "final_score")
    .sort((a, b) => ranks[a.seat] - ranks[b.seat]);
  const cells = (value) =>
    scores.map(
      (score) => html`<td class=${classes(ranks[score.seat] === 1 && "winner")}>${value(score)}</td>`,
    );
  return html`
    <section class="final-score" aria-label="Final score">
      <table>
        <thead>
          <tr>
            <th scope="col"><h2>Final score</h2></th>
            ${scores.map(
              ({ seat }) => html`
                <th scope="col"><small>${ordinal(ranks[seat])}</small><${SeatLabel} seat=${seat} /></th>
              `,
            )}
          </tr>
        </thead>
        <tbody>
          ${ROWS.map(
            ([name, art, value]) => html`
              <tr><th scope="row"><${Art} name=${art} />${name}</th>${cells(value)}</tr>
            `,
          )}
        </tbody>
        <tfoot><tr><th scope="row">Honor</th>${cells((score) => score.total)}</tr></tfoot>
      </table>
    </section>
  `;
}
