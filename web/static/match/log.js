import { GAMES } from "../games/catalog.js";
import { classes, html, useLayoutEffect, useRef } from "../html.js";
import { useTable } from "./context.js";
import { ownSeat } from "./narration.js";
import { SeatMark, seatName } from "./seat.js";

/** The end of a round is one event of many sentences, which read better one to a line. */
function inLines(text) {
  const sentences = text.split(/(?<=[.!]) /);
  return sentences.join(sentences.length > 4 ? "\n" : " ");
}

/** Runs of one seat's events. A seat may have two turns running, which only its game can tell. */
function inTurns(events, endsTurn) {
  const turns = [];
  for (const event of events.filter(({ text }) => text)) {
    const last = turns.at(-1)?.at(-1);
    if (last?.seat === event.seat && !endsTurn?.(last)) turns.at(-1).push(event);
    else turns.push([event]);
  }
  return turns;
}

function Turn({ events, undone }) {
  const { match } = useTable();
  const [{ seat }] = events;
  const name = seat !== null && (seat === ownSeat(match) ? "You" : seatName(match, seat));
  return html`
    <div class=${classes("turn", name && `seat-${seat % 4}`)}>
      ${name && html`<h3><${SeatMark} seat=${seat} />${name}</h3>`}
      ${events.map(
        ({ version, text }) =>
          html`<p key=${version} class=${classes(undone.has(version) && "undone")}>${inLines(text)}</p>`,
      )}
    </div>
  `;
}

/** The match so far, turn by turn. It follows its end unless the reader scrolls back. */
export function Log() {
  const { match, events } = useTable();
  const box = useRef();
  const following = useRef(true);
  // At every drawing, since on a phone it may just have been opened.
  useLayoutEffect(() => {
    if (following.current) box.current.scrollTop = box.current.scrollHeight;
  });

  function scrolled({ target }) {
    following.current = target.scrollHeight - target.scrollTop - target.clientHeight < 40;
  }

  const undone = new Set(events.map((event) => event.undoes));
  return html`
    <div class="log" role="log" aria-label="Log" tabindex="0" ref=${box} onScroll=${scrolled}>
      ${inTurns(events, GAMES[match.game].endsTurn).map(
        (turn) => html`<${Turn} key=${turn[0].version} events=${turn} undone=${undone} />`,
      )}
    </div>
  `;
}
