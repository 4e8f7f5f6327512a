import { classes, html, useLayoutEffect, useRef } from "../html.js";
import { Art } from "../widgets/art.js";
import { useTable } from "./context.js";
import { Petals } from "./ending.js";
import { Clock, SeatMark, seatName } from "./seat.js";

/** From the question, Tab goes to the first piece that answers it, past any that are only to be read. */
function toFirstMove(event) {
  const first = event.key === "Tab" && !event.shiftKey && document.querySelector(".board [data-move]");
  if (!first) return;
  event.preventDefault();
  first.focus();
}

/** The line that says what is being asked, and the buttons that answer it. */
export function Prompt(asked) {
  const { match, notice, legal, toAct, version, events, live, lead, trail, onward } = useTable();
  const { ask, help, controls, ending, seat = null } = notice ?? { ...asked, seat: toAct };
  const words = useRef();

  // The piece that was just played is gone, and keyboard focus with it. Start again from here.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) words.current.focus({ preventScroll: true });
  }, [version, ask]);

  const last = events.at(-1);
  const takesOver = legal.length > 0 && !notice && last.type === "action" && last.seat !== toAct;
  const sharesScreen = legal.length > 0 && match.your_seats.length > 1;
  return html`
    ${takesOver && html`<p class="news" aria-hidden="true">${last.news}</p>`}
    <section
      class=${classes("prompt", legal.length > 0 && "yours", notice && "told", ending && `ending ${ending}`)}
      aria-label="What to do"
    >
      ${lead}
      ${seat !== null && html`<${SeatMark} seat=${seat} />`}
      ${ending && html`<${Art} name=${ending === "won" ? "honor" : "icon-flag"} class="emblem" />`}
      <div class="prompt-words" ref=${words} tabindex="-1" aria-live="polite" onKeyDown=${toFirstMove}>
        ${legal.length > 0 && html`<${Clock} seat=${toAct} />`}
        ${sharesScreen && html`<span class="tag">${seatName(match, toAct)}</span>`}
        <h2>${ask}</h2>
        ${help && html`<p>${help}</p>`}
      </div>
      ${controls && html`<div class="prompt-controls" key=${version}>${controls}</div>`}
      ${trail}
      ${onward}
      ${live && ending === "won" && html`<${Petals} />`}
    </section>
  `;
}

/** What the prompt adds while someone else decides: the last thing that happened. */
export const latestNews = (events) => events.findLast((event) => event.news)?.news;
