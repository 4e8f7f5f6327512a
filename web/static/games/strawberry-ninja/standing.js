import { classes, html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Clock, SeatLabel } from "../../match/seat.js";
import { Art } from "../../widgets/art.js";
import { CardList } from "./guide.js";

function Tally({ title, count, art }) {
  return html`
    <div class="tally">
      <h2>${title}</h2>
      <div role="img" aria-label=${`${count} of 2`}>
        ${[1, 2].map((mark) => html`<span>${mark <= count && html`<${Art} name=${art} />`}</span>`)}
      </div>
    </div>
  `;
}

export function Scoreline() {
  const { catches, escapes } = useTable().state;
  return html`
    <b>Best of three</b>
    <span class="score"><${Art} name="kitty" /><span>${catches}<small>caught</small></span></span>
    <span class="score"><${Art} name="ninja" /><span>${escapes}<small>escaped</small></span></span>
  `;
}

export function Standing() {
  const { match, state, toAct } = useTable();
  const onShow = new Set(state.grid.map((entry) => entry?.card).filter(Boolean));
  return html`
    <section class="side-box tallies" aria-label="Score">
      <${Tally} title="Catches" count=${state.catches} art="kitty" />
      <${Tally} title="Escapes" count=${state.escapes} art="ninja" />
    </section>
    ${
      onShow.size > 0 &&
      html`
        <section class="side-box on-show" aria-label="Cards found">
          <${CardList} ids=${[...onShow].sort()} />
        </section>
      `
    }
    <ul class="side-box team" aria-label="The team">
      ${match.seats.map(
        (_, seat) => html`
          <li class=${classes(seat === toAct && "active")} aria-current=${seat === toAct}>
            <${SeatLabel} seat=${seat} /><${Clock} seat=${seat} />
          </li>
        `,
      )}
    </ul>
  `;
}
