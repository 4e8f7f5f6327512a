import { isMyTurn } from "../client/matches.js";
import { html } from "../html.js";
import { Button } from "../widgets/button.js";
import { showToast } from "../widgets/toast.js";
import { actionsInForce, SAME_PIECE_MS, useTable } from "./context.js";

const UNDOS_PER_SEAT = 100;

/** The server says whether a move can be taken back. The log tells why not. */
function obstacle({ match, events, legal, version }) {
  if (!isMyTurn(match) || version < match.version)
    return "You can undo a move only while it is still your turn.";
  if (!legal.length) return "Show your hand first.";
  if (match.can_undo) return null;
  const last = actionsInForce(events).at(-1);
  if (last?.seat !== match.to_act || last.by !== "player") return "You have made no move this turn to undo.";
  if (events.filter(({ type, seat }) => type === "undone" && seat === last.seat).length >= UNDOS_PER_SEAT)
    return `You have used your ${UNDOS_PER_SEAT} undos.`;
  const late = match.clock ? ", or the time for it has run out" : "";
  return `Your last move drew or turned up a card${late}, so it cannot be undone.`;
}

/** When it is grey it can still be pressed, and says why. */
export function UndoButton({ feed }) {
  const table = useTable();
  const why = obstacle(table);
  const undo = () => feed.move("undo", { version: table.version });
  // The keys keep this button's `aria-disabled` apart from the one that the guard against second taps sets.
  return why
    ? html`
      <${Button} key="grey" kind="tool greyed" icon="undo" aria-disabled="true" onClick=${() => showToast(why)}>
        Undo
      <//>
    `
    : html`<${Button} key="live" kind="tool" icon="undo" data-repeat-after=${SAME_PIECE_MS} onClick=${undo}>Undo<//>`;
}
