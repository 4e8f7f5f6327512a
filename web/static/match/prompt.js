import { classes, html, useLayoutEffect, useRef } from "../html.js";
import { useTable } from "./context.js";
import { Clock, SeatMark, seatName } from "./seat.js";

/** The line that says what is being asked, and the buttons that answer it. */
export function Prompt(asked) {
  const { match, notice, legal, toAct, version, events, lead, onward } = useTable();
  const { ask, help, controls, seat = null } = notice ?? { ...asked, seat: toAct };
  const words = useRef();

  // The piece that was just played is gone, and keyboard focus with it. Start again from here.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) words.current.focus({ preventScroll: true });
  }, [version, ask]);

  const last = events.at(-1);
  const takesOver = legal.length > 0 && last.type === "action" && last.seat !== toAct;
  const sharesScreen = legal.length > 0 && match.your_seats.length > 1;
  return html`
    ${takesOver && html`<p class="news" aria-hidden="true">${last.text}</p>`}
    <section class=${classes("prompt", legal.length > 0 && "yours", notice && "told")} aria-label="What to do">
      ${lead}
      ${seat !== null && html`<${SeatMark} seat=${seat} />`}
      <div class="prompt-words" ref=${words} tabindex="-1" aria-live="polite">
        ${sharesScreen && html`<span class="tag">${seatName(match, toAct)}</span>`}
        <h2>${ask}</h2>
        ${help && html`<p>${help}</p>`}
      </div>
      ${legal.length > 0 && html`<${Clock} seat=${toAct} />`}
      ${controls && html`<div class="prompt-controls" key=${version}>${controls}</div>`}
      ${onward}
    </section>
  `;
}

/** What the prompt adds while someone else decides: the last thing that happened. */
export const latestNews = (events) => events.findLast((event) => event.text)?.text;
