import { classes, html, useLayoutEffect, useRef } from "../html.js";
import { useTable } from "./context.js";
import { SeatMark } from "./seat.js";

/** The end of a round is one event of many sentences, which read better one to a line. */
function inLines(text) {
  const sentences = text.split(/(?<=[.!]) /);
  return sentences.join(sentences.length > 4 ? "\n" : " ");
}

/** The match so far in the server's sentences, which follows its end unless the reader scrolls back. */
export function Log() {
  const { events } = useTable();
  const box = useRef();
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) box.current.scrollTop = box.current.scrollHeight;
  }, [events.length]);

  function scrolled({ target }) {
    following.current = target.scrollHeight - target.scrollTop - target.clientHeight < 40;
  }

  const undone = new Set(events.map((event) => event.undoes));
  return html`
    <div class="log" role="log" aria-label="Log" tabindex="0" ref=${box} onScroll=${scrolled}>
      ${events.map(
        ({ version, seat, text }) =>
          text &&
          html`
            <p key=${version} class=${classes(undone.has(version) && "undone")}>
              ${seat !== null && html`<${SeatMark} seat=${seat} />`}<span>${inLines(text)}</span>
            </p>
          `,
      )}
    </div>
  `;
}
