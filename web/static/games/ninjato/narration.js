// What the log and the prompt need to know of Ninjato's sentences.

import { hasEnded } from "../../client/matches.js";
import { RUMOR_KINDS } from "./cards.js";

const A_RUMOR = new RegExp(`a (${RUMOR_KINDS.join("|")}) rumor`, "g");

/** As at a real table, a rival's rumor is seen as it is taken, and then lies face down until the end. */
export function discreet(event, { match, viewer, version, live }) {
  if (hasEnded(match)) return event.text;
  // What the pavilion was given, less what it still has, would tell what was taken.
  const text = event.text.replace(/The pavilion hears [^.]*/, "The pavilion hears new rumors");
  if (live && event.version === version) return text;
  const takers = (event.facts ?? []).filter(({ rumor }) => rumor).map(({ seat }) => seat);
  return text.replace(A_RUMOR, (named) => (takers.shift() === viewer ? named : "a rumor"));
}

const ROUTINE_OPENINGS = [
  "The (sensei offers|palace receives|pavilion hears|dojo turns|discarded|turn order is now)",
  "House \\d (gains|belongs)",
  "A sentry of",
  "Influence in",
];

/** Sentences that only say what the board shows. */
export const routine = new RegExp(`(?<=^|[.!] )(${ROUTINE_OPENINGS.join("|")}) [^.]*\\. ?`, "g");

export const endsTurn = ({ facts }) =>
  facts?.some(({ type, phase }) => type === "asked" && phase === "place");
