// What decided the match: in a sentence, and as a walk from the opening to the result.

import { classes, html } from "../html.js";
import { seatName } from "../match/seat.js";
import { outcome } from "../match/terms.js";

const DECIDED = {
  luck: "Luck decided it more than play did.",
  play: "Play decided it more than luck did.",
  both: "Luck and play both had a hand in it.",
  unclear: "Whether luck or play decided it is too close to call.",
};
const AMONG_SEVERAL = {
  luck: "luck counted for more than play",
  play: "play counted for more than luck",
  both: "luck and play pulled the same way",
  unclear: "luck and play are too close to call",
};

function score({ match, team }) {
  const { scores, ranks, reason } = match.result ?? {};
  if (team || reason !== "completed" || !scores) return outcome(match);
  const placed = [...scores.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return `${outcome(match)}, ${placed.map((seat) => scores[seat]).join(" to ")}`;
}

function cause({ match, review, seat, team }) {
  const { account, decided_by: decided } = review.seats[seat];
  if (!account) return "";
  if (!decided) return "It was not played out by all who began it.";
  if (team || match.seats.length < 3) return DECIDED[decided];
  return `Between ${seatName(match, seat)} and the others, ${AMONG_SEVERAL[decided]}.`;
}

export const headline = (study) => `${score(study)}. ${cause(study)}`;

/** The rounded parts add up too, since what rounding leaves over goes to the unexplained. */
function partsOf({ match, review, seat, team, name, movesOf, unit }) {
  const { account } = review.seats[seat];
  const chosen = -movesOf(seat).reduce((sum, move) => sum + move.loss, 0);
  const forThem = account.own_play + (team ? account.others_play : 0) - chosen;
  const rival = match.seats.length === 2 ? `${seatName(match, 1 - seat)}'s` : "The rivals'";
  const parts = [
    [team ? "What the hunts were worth at the start" : "The deal and the turn order", account.opening],
    ["Luck of the draws", account.luck],
    [`${name === "You" ? "Your" : `${name}'s`} play`, chosen],
    unit.scaled(forThem) !== 0 && ["Moves left to the clock or a stand-in", forThem],
    !team && match.seats.length > 1 && [`${rival} play`, account.others_play],
  ]
    .filter(Boolean)
    .map(([label, value]) => ({ label, value: unit.rounded(value) }));
  const rest = parts.reduce((left, { value }) => left - value, unit.rounded(account.result));
  return [...parts, { label: "Unexplained", value: rest, kind: "unexplained" }];
}

export function Walk({ study }) {
  const { match, review, seat, unit } = study;
  let reached = 0;
  const steps = partsOf(study).map((part) => ({ ...part, from: reached, to: (reached += part.value) }));
  const label = match.result?.reason === "completed" ? "Result" : "Where it stood at the end";
  steps.push({ label, value: reached, from: 0, to: reached, kind: "total" });
  const stops = [0, ...steps.map(({ to }) => to)];
  const low = Math.min(...stops);
  const at = (value) => `${(100 * (value - low)) / (Math.max(...stops) - low || 1)}%`;
  const rivals = match.seats.length === 2 ? seatName(match, 1 - seat) : "the rivals' mean";
  const counts = review.unit === "honor" ? `In honor, as a lead over ${rivals}.` : `In ${unit.name}.`;
  return html`
    <dl class="spans walk" style=${{ "--zero": at(0) }}>
      ${steps.map(
        ({ label, value, from, to, kind }) => html`
          <div
            class=${classes(kind ?? (value < 0 ? "down" : "up"))}
            style=${{ "--from": at(Math.min(from, to)), "--to": at(Math.max(from, to)) }}
          >
            <dt>${label}</dt>
            <dd>${unit.change(value)}</dd>
          </div>
        `,
      )}
    </dl>
    <p class="muted">
      ${unit.note ?? counts}
      ${" Play is all that decisions gave away, from slips to blunders. The unexplained is what the AI misjudged."}
    </p>
  `;
}
