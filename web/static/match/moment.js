// What deserves more than a line in the log. It takes room of its own above the prompt, so it covers nothing.

import { classes, html, useState } from "../html.js";
import { Button } from "../widgets/button.js";
import { actionsInForce, useTable } from "./context.js";

/** For an onlooker, who makes no move that would end it. */
const ACTIONS_ON_SHOW = 4;

/** The latest action with a fact of that type, until the reader has moved again. */
function useRecent(type) {
  const { match, events, live } = useTable();
  const actions = actionsInForce(events);
  const at = actions.findLastIndex(({ facts }) => facts.some((fact) => fact.type === type));
  const since = actions.slice(at + 1);
  const over =
    live && match.your_seats.length
      ? since.some(({ seat }) => match.your_seats.includes(seat))
      : since.length >= ACTIONS_ON_SHOW;
  return at >= 0 && !over && { event: actions[at], upTo: actions.slice(0, at + 1) };
}

/** `tell(facts)` gets the facts up to the last of type `after`, and answers `{ title, art, body, tone }`. */
export function Moment({ after, tell }) {
  const { notice } = useTable();
  const recent = useRecent(after);
  const [dismissed, dismiss] = useState(null);
  const version = recent?.event?.version;
  const putAway = () => dismiss(version);
  const shown = recent && dismissed !== version && !notice?.ending && !notice?.controls;
  const { title, art, body, tone } = shown ? tell(recent.upTo.flatMap(({ facts }) => facts)) : {};
  return html`
    <div class="moment-place" aria-live="polite">
      ${
        shown &&
        html`
          <section class=${classes("moment", tone)} key=${version} aria-label=${title}>
            ${art}
            <h2>${title}</h2>
            <div class="moment-body">${body}</div>
            <${Button} kind="quiet" icon="close" aria-label="Put this away" onClick=${putAway} />
          </section>
        `
      }
    </div>
  `;
}
