import { html } from "../html.js";

const [WIDTH, HEIGHT] = [300, 130];
const PLOT = { left: 32, right: WIDTH - 10, top: 10, bottom: HEIGHT - 10 };

/**
 * Lines over a shared run of steps. Each line has its seat's colour and dash, and ends in its mark.
 * `cursor` is the step to point at, and `onPick(step)` is called for a click.
 */
export function LineChart({ label, lines, cursor, onPick }) {
  const values = lines.flat();
  const low = Math.floor(Math.min(...values) / 10) * 10;
  const high = Math.max(low + 20, Math.ceil((Math.max(...values) - low) / 20) * 20 + low);
  const last = Math.max(1, lines[0].length - 1);
  const x = (step) => PLOT.left + (step / last) * (PLOT.right - PLOT.left);
  const y = (value) => PLOT.bottom - ((value - low) / (high - low)) * (PLOT.bottom - PLOT.top);

  function pick(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const across = (((event.clientX - box.left) / box.width) * WIDTH - PLOT.left) / (PLOT.right - PLOT.left);
    onPick?.(Math.round(Math.min(1, Math.max(0, across)) * (lines[0].length - 1)));
  }

  const step = cursor ?? lines[0].length - 1;
  return html`
    <svg class="chart" viewBox=${`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label=${label} onClick=${pick}>
      ${[low, (low + high) / 2, high].map(
        (value) => html`
          <line class="rule" x1=${PLOT.left} x2=${PLOT.right} y1=${y(value)} y2=${y(value)} />
          <text x=${PLOT.left - 5} y=${y(value) + 4}>${value}</text>
        `,
      )}
      <line class="cursor" x1=${x(step)} x2=${x(step)} y1=${PLOT.top} y2=${PLOT.bottom} />
      ${lines.map(
        (line, seat) => html`
          <g class=${`seat-${seat}`}>
            <polyline points=${line.map((value, index) => `${x(index)},${y(value)}`).join(" ")} />
            <use href=${`#seat-${seat}`} x=${x(step) - 8} y=${y(line[step]) - 8} width="16" height="16" />
          </g>
        `,
      )}
    </svg>
  `;
}
