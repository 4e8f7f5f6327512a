// The server's sentences as one reader gets them: in the second person, and without the others' secrets.

import { GAMES } from "../games/catalog.js";

/** Each verb that a seat may be the subject of, with its form after "you". Other sentences keep the name. */
const VERBS = new Map([
  ...Object.entries({ is: "are", has: "have", does: "do", empties: "empty" }),
  ...Object.entries({ passes: "pass", switches: "switch" }),
  ...`add bribe call defeat discard disguise draw end face forfeit gain give hand keep lay learn leave loot
    lose lure make peek play raid resign run see send slide spread swap take visit win`
    .split(/\s+/)
    .map((verb) => [`${verb}s`, verb]),
]);

/** A name is replaced only where a seat is expected, since a player may be called Kitty, or Taira. */
const LISTS_OF_SEATS =
  /(?<=(?:The turn order is|goes to|worth \d+ honor:) )[^.]*|(?<=^|[.:] )[^.:]*(?= share the win| win\.)/g;

export function inSecondPerson(text, name) {
  const pattern = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const asSubject = new RegExp(`(^|[.!:] )${pattern} (\\w+)([^.!]*)`, "g");
  const inList = new RegExp(`(?<=^| )${pattern}(?=$|,| and | with )`);
  return text
    .replace(asSubject, (sentence, before, verb, rest) => {
      if (!VERBS.has(verb)) return sentence;
      const more = rest.replace(/ and (\w+)/g, (_, word) => ` and ${VERBS.get(word) ?? word}`);
      return `${before}you ${VERBS.get(verb)}${more.replace(" their ", " your ")}`;
    })
    .replace(LISTS_OF_SEATS, (list) => list.replace(inList, "you"))
    .replace(/(^|[.!] )you\b/g, "$1You");
}

/** The seat that "you" means. On a shared screen there is none. */
export const ownSeat = (match) => (match.your_seats.length === 1 ? match.your_seats[0] : null);

/** The table's events, each with its `text` retold, and as `news` the part of that which is not routine. */
export function retold(table) {
  const { match, events } = table;
  const { discreet, routine } = GAMES[match.game];
  const name = match.seats[ownSeat(match)]?.label;
  return events.map((event) => {
    const allowed = (event.text && discreet?.(event, table)) ?? event.text;
    const text = allowed && name ? inSecondPerson(allowed, name) : allowed;
    return { ...event, text, news: text && routine ? text.replace(routine, "").trim() : text };
  });
}
