// The ranking, and for each seat where its honor came from.

import { classes, html } from "../../html.js";
import { actionsInForce, useTable } from "../../match/context.js";
import { usePhone } from "../../match/screen.js";
import { SeatLabel, seatName } from "../../match/seat.js";
import { Art, Icon } from "../../widgets/art.js";
import { counted, ordinal } from "../../words.js";
import { RUMOR_KINDS } from "./cards.js";

const IN_PLAY = [
  ["envoy_bribed", "palace", (count) => `${counted(count, "envoy")} bribed`],
  ["rumor_spread", "pavilion", (count) => `${counted(count, "rumor")} spread`],
  ["honor_awarded", "honor", (count) => `${counted(count, "clan reward")}`],
];

const total = (lines) => lines.reduce((sum, { honor }) => sum + honor, 0);

function wonInPlay(score, facts) {
  const lines = IN_PLAY.flatMap(([type, art, name]) => {
    const gains = facts.filter((fact) => fact.type === type && fact.seat === score.seat);
    const working = gains.length > 1 && gains.map(({ honor }) => honor).join(" + ");
    return gains.length ? [{ art, name: name(gains.length), working, honor: total(gains) }] : [];
  });
  // A match that was played on from another has none of that one's facts.
  const honor = score.total - score.honor - total(lines);
  return honor ? [{ art: "icon-fork", name: "From the earlier match", honor }, ...lines] : lines;
}

function addedAtTheEnd(score, player, edition) {
  const kinds = player.rumors.map((id) => edition.rumors[id].kind);
  const elites = player.elites.map((id) => edition.elites[id].honor);
  const subjects = {
    warrior: counted(elites.length, "elite"),
    master: counted(player.skills.length, "skill"),
    courtier: counted(player.envoys.length, "envoy"),
    legend: counted(kinds.filter((kind) => kind !== "legend").length, "other rumor"),
  };
  function rumors(kind) {
    const count = kinds.filter((other) => other === kind).length;
    const working =
      kind === "dishonor"
        ? `${count} × ${score.dishonor / count}`
        : `${subjects[kind]} × ${count + Math.floor(count / 3)}`;
    return count && { art: kind, name: counted(count, `${kind} rumor`), working, honor: score[kind] };
  }
  return [
    score.treasures && {
      art: "vase",
      name: `${counted(score.treasures, "treasure")} left`,
      working: `${score.treasures} × 1`,
      honor: score.treasures,
    },
    elites.length && {
      art: "strength",
      name: `${counted(elites.length, "elite")} beaten`,
      working: elites.length > 1 && elites.join(" + "),
      honor: score.elites,
    },
    ...RUMOR_KINDS.map(rumors),
  ].filter(Boolean);
}

/** Why a seat is placed as it is against the one before it, if the honor does not say. */
function tieBreak({ match, state, edition }, ranks, ahead, behind) {
  const [first, second] = [ahead, behind].map(({ seat }) => seatName(match, seat));
  if (behind.total < ahead.total) return null;
  if (match.seats[behind.seat].status !== "playing")
    return `${second} left, and so ranks after those who stayed.`;
  const level = `${first} and ${second} are level on ${ahead.total} honor`;
  if (ranks[ahead.seat] === ranks[behind.seat]) return `${level} and on envoys, so they share the place.`;
  const envoys = [ahead, behind].map(({ seat }) => state.players[seat].envoys);
  if (envoys[0].length !== envoys[1].length)
    return `${level}. ${first} has more envoys, ${envoys[0].length} to ${envoys[1].length}.`;
  const [older, younger] = envoys.map((ids) => Math.max(...ids.map((id) => edition.envoys[id].age)));
  return `${level} and on envoys. ${first} has the oldest envoy, aged ${older} to ${younger}.`;
}

function Account({ score, rank, facts }) {
  const { state, edition, viewer } = useTable();
  const lines = [...wonInPlay(score, facts), ...addedAtTheEnd(score, state.players[score.seat], edition)];
  return html`
    <details class=${classes("account", rank === 1 && "winner")} open=${!usePhone() || viewer === score.seat}>
      <summary>
        <small>${ordinal(rank)}</small>
        <${SeatLabel} seat=${score.seat} />
        <span class="total">${score.total}</span>
        <${Icon} name="next" />
      </summary>
      <ul>
        ${lines.map(
          ({ art, name, working, honor }) => html`
            <li>
              <${Art} name=${art} />
              <span>${name} ${working && html`<small>${working}</small>`}</span>
              <b>${honor}</b>
            </li>
          `,
        )}
        ${!lines.length && html`<li class="muted">No honor won</li>`}
      </ul>
    </details>
  `;
}

export function FinalScore() {
  const table = useTable();
  const facts = actionsInForce(table.events).flatMap((event) => event.facts);
  // A seat that left ranks last whatever it scored, which only the match's result knows.
  const ranks = table.match.result?.ranks ?? facts.find(({ type }) => type === "game_ended").ranks;
  const scores = facts
    .filter(({ type }) => type === "final_score")
    .sort((a, b) => ranks[a.seat] - ranks[b.seat]);
  const reasons = scores.slice(1).map((score, at) => tieBreak(table, ranks, scores[at], score));
  return html`
    <section class="final-score" aria-label="Final score">
      <h2>Final score</h2>
      ${reasons.map((reason) => reason && html`<p class="tie-break">${reason}</p>`)}
      <div class="accounts">
        ${scores.map((score) => html`<${Account} score=${score} rank=${ranks[score.seat]} facts=${facts} />`)}
      </div>
      <p class="bare">
        ${"One to six rumors of a kind multiply by 1, 2, 4, 5, 6 and 8. "}
        A dishonor rumor is worth 6, 4 or 2, as one, two or more players hold that kind.
      </p>
    </section>
  `;
}
