// The graph of winning chances. Its words and marks are HTML, so they keep their size on any screen.

import { classes, html } from "../html.js";

export function Chances({ study, label, cursor }) {
  const { match, review, seat, team, errors, turningPoints, swings, linkTo } = study;
  const numberOf = (move) => review.moves.indexOf(move) + 1;
  const x = (number) => (100 * number) / review.moves.length;
  const y = (move, of = seat) => 100 - 100 * move.win_chances[of];
  const line = (of) =>
    [`0,${y(review.moves[0], of)}`, ...review.moves.map((move, n) => `${x(n + 1)},${y(move, of)}`)].join(" ");
  // With two seats, the rival's line would only mirror this one.
  const rivals =
    team || match.seats.length < 3 ? [] : [...match.seats.keys()].filter((other) => other !== seat);
  const place = (move) => ({ left: `${x(numberOf(move))}%`, top: `${y(move)}%` });

  /** The marks may lie too close to touch, so a touch anywhere opens the nearest. The lists have links. */
  function openNearest({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const away = (move) => Math.abs(x(numberOf(move)) - (100 * (clientX - left)) / width);
    const [nearest] = errors.toSorted((a, b) => away(a) - away(b));
    if (nearest) location.hash = linkTo(nearest);
  }

  return html`
    <div class=${`chances seat-${seat}`} role="img" aria-label=${label}>
      <div class="scale"><span>100%</span><span>50%</span><span>0%</span></div>
      <div class=${classes("plot", errors.length > 0 && "has-marks")} onClick=${openNearest}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <line x2="100" y1="50" y2="50" />
          <polygon points=${`0,100 ${line(seat)} 100,100`} />
          ${rivals.map((other) => html`<polyline class=${`rival seat-${other}`} points=${line(other)} />`)}
          <polyline points=${line(seat)} />
        </svg>
        ${swings.map((move) => html`<span class="mark swing" style=${place(move)} />`)}
        ${errors.map((move) => {
          const point = turningPoints.indexOf(move) + 1;
          const kind = classes("mark", move.grade, point > 0 && "numbered", move === cursor && "current");
          return html`<span class=${kind} style=${place(move)}>${point || ""}</span>`;
        })}
      </div>
    </div>
  `;
}
