// A board for any game: the position in the server's words, and a button for each legal action.

import { classes, html } from "../../html.js";
import { labelOf, useTable } from "../../match/context.js";
import { latestNews, Prompt } from "../../match/prompt.js";
import { Clock, SeatLabel } from "../../match/seat.js";
import { Button } from "../../widgets/button.js";

export function Board() {
  const { prompt, summary, legal, labels, events, version, act, pointAt } = useTable();
  const hinted = pointAt && labelOf({ legal, labels }, pointAt[0].action);
  return html`
    <div class="plain-board" tabindex=${legal.length ? undefined : 0}>
      <section class="panel plain-summary" aria-label="The position">${summary}</section>
      ${
        legal.length > 0 &&
        html`
          <section class="plain-moves" aria-label="Your moves" key=${version}>
            ${legal.map(
              (action, at) => html`
                <${Button} kind=${labels[at] === hinted && "better"} data-move onClick=${() => act(action)}>
                  ${labels[at].text}
                <//>
              `,
            )}
          </section>
        `
      }
    </div>
    <div class="dock"><${Prompt} ask=${prompt} help=${legal.length ? "Choose a move." : latestNews(events)} /></div>
  `;
}

export function Standing() {
  const { match, toAct, version } = useTable();
  const scores = version === match.version ? match.result?.scores : null;
  return html`
    <ul class="side-box plain-seats" aria-label="The players">
      ${match.seats.map(
        (_, seat) => html`
          <li class=${classes(seat === toAct && "active")} aria-current=${seat === toAct}>
            <${SeatLabel} seat=${seat} />
            ${scores ? html`<span>Score <b>${scores[seat]}</b></span>` : html`<${Clock} seat=${seat} />`}
          </li>
        `,
      )}
    </ul>
  `;
}
