import { html } from "../html.js";

/**
 * Lines over a shared run of steps. Each line has its seat's colour and dash, and ends in its mark.
 * `cursor` is the step to point at, and `onPick(step)` is called for a click.
 * The scale's figures are multiples of `grain`.
 * Only the lines are stretched to fit, so the figures keep their size on any screen.
 */
export function LineChart({ label, lines, cursor, onPick, grain = 10 }) {
  const values = lines.flat();
  const low = Math.floor(Math.min(...values) / grain) * grain;
  const high = low + Math.max(1, Math.ceil((Math.max(...values) - low) / (2 * grain))) * 2 * grain;
  const last = lines[0].length - 1;
  const x = (step) => (100 * step) / Math.max(1, last);
  const y = (value) => (100 * (high - value)) / (high - low);

  function pick({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    onPick?.(Math.round(Math.min(1, Math.max(0, (clientX - left) / width)) * last));
  }

  const step = cursor ?? last;
  const across = `${x(step)}%`;
  return html`
    <svg class="chart" role="img" aria-label=${label} onClick=${pick}>
      ${[low, (low + high) / 2, high].map(
        (value) => html`
          <line class="rule" x2="100%" y1=${`${y(value)}%`} y2=${`${y(value)}%`} />
          <text x="-10" y=${`${y(value)}%`} dy="4">${value}</text>
        `,
      )}
      <line class="cursor" x1=${across} x2=${across} y2="100%" />
      ${lines.map(
        (line, seat) => html`
          <g class=${`seat-${seat}`}>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none">
              <polyline points=${line.map((value, index) => `${x(index)},${y(value)}`).join(" ")} />
            </svg>
            <use
              href=${`#seat-${seat}`}
              x=${across}
              y=${`${y(line[step])}%`}
              width="16"
              height="16"
              transform="translate(-8 -8)"
            />
          </g>
        `,
      )}
    </svg>
  `;
}
