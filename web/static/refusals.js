// Every refusal in a player's words. The API's own are for programmers, and pass only if they are plain.

import { logInLink, signUpLink } from "./account/returning.js";
import { Problem, session } from "./client/http.js";
import { counted, titled } from "./words.js";

/** Code, a route, a JSON pointer or a setting. */
const JARGON = /`|\b(GET|POST|PATCH|DELETE) |(^|\s)\/\w|TATAMI_|NUL /;

const say = (text, step) => ({ text, step });
const logIn = () => ({ text: "Log in", href: logInLink() });
const signUp = () => ({ text: "Sign up", href: signUpLink() });
const ACCOUNT = { text: "Your account", href: "#/account" };
const LOBBY = { text: "Back to the lobby", href: "#/" };
const MY_MATCHES = { text: "Your matches", href: "#/matches?show=mine" };
const MY_TOURNAMENTS = { text: "Your tournaments", href: "#/tournaments?show=mine" };
const TOURNAMENTS = { text: "All tournaments", href: "#/tournaments" };

const FIELDS = {
  username: "The name",
  name: "The name",
  email: "The address",
  url: "The URL",
  text: "The text",
  starts_at: "The start",
  field: "The choice of field cards",
};
const KINDS = {
  int: "a whole number",
  float: "a number",
  str: "text",
  bool: "true or false",
  array: "a list",
  object: "a table",
  null: "nothing",
};

function guestsCannotPlayRated() {
  return session.get()?.account.kind === "guest"
    ? say("Guests cannot play rated. Signing up takes a moment, and keeps your matches.", signUp())
    : say("One of those players is a guest, and guests cannot play rated.");
}

/** Causes that share their code with others, by how the API puts them. */
const CAUSES = [
  [/guest cannot play (a )?rated/, guestsCannotPlayRated],
  [/guest cannot organize|^Only a player (can own|has)/, () => say("Guests cannot do that.", signUp())],
  [/`current_password` is wrong/, () => say("That is not your password.")],
  [/`current_password` is required/, () => say("Enter your current password.")],
  [
    /A username is|neither a name nor/,
    () =>
      say("A name is 2 to 32 of a to z, digits, hyphens and underscores, and starts with a letter or digit."),
  ],
  [/`(.*)` is reserved/, (name) => say(`The name ${name} is reserved. Choose another.`)],
  [/The name `(.*)`, or one/, (name) => say(`The name ${name}, or one that looks like it, is taken.`)],
  [/A rated match uses the edition/, () => say("A rated match is played with the standard deck.")],
  [/no edition with that id/, () => say("This site no longer has that edition. Upload it again.")],
  [/only (\d+) of `(.*)`/, (count, card) => say(`These cards include only ${count} of ${titled(card)}.`)],
  [
    /A private match has no `open`/,
    () =>
      say(
        "A match that only its players may watch cannot have a seat for anyone. Invite by link or by name.",
      ),
  ],
  [/You have blocked one/, () => say("You have blocked one of those players. Unblock them first.", ACCOUNT)],
  [
    /match's (`invite`|invite)/,
    () => say("That seat needs the invitation link. Ask the host for the whole of it."),
  ],
  [
    /The code is wrong/,
    () => say("That code is wrong, used or too old. Your account page can send another."),
  ],
  [/sends no mail/, () => say("This site sends no mail.")],
  [/Hints are for the seat/, () => say("Hints are for whoever is to move.")],
  [
    /latest version is|was to act at version|is not a position in which/,
    () => say("The match has no such position to play from."),
  ],
  [
    /no such match|no such route/,
    () => say("There is no such match or page, or it is private.", session.get() ? LOBBY : logIn()),
  ],
  [
    /no such tournament/,
    () => say("There is no such tournament, or it is private.", session.get() ? TOURNAMENTS : logIn()),
  ],
];

/** What a type's own check says, such as "Expected `array` of length >= 10", as the end of a sentence. */
function shapeFault(detail) {
  const [, kind, sign, size] = detail.match(/^Expected `(\w+)` of length ([<>])= (\d+)/) ?? [];
  const most = (which) => (which === "<" ? "at most" : "at least");
  if (kind === "str") return `must have ${most(sign)} ${counted(Number(size), "character")}`;
  if (kind) return `must have ${most(sign)} ${counted(Number(size), "entry", "entries")}`;
  const [, limit, number] = detail.match(/^Expected `\w+` ([<>])= (\S+?)\.$/) ?? [];
  if (limit) return `must be ${most(limit)} ${number}`;
  const [, wanted, given] = detail.match(/^Expected `(\w+).*`, got `(\w+)`/) ?? [];
  return KINDS[wanted] && KINDS[given] && `must be ${KINDS[wanted]}, not ${KINDS[given]}`;
}

const partsOf = (pointer = "") =>
  pointer
    .split("/")
    .slice(1)
    .map((part) => part.replaceAll("~1", "/").replaceAll("~0", "~"));

function fieldFault({ pointer, detail }) {
  const [field, index] = partsOf(pointer).filter((part) => part !== "options");
  const count = field === "field" && detail.match(/of length [<>]= (\d+)/)?.[1];
  if (count) return `Choose exactly ${count} field cards.`;
  if (!JARGON.test(detail))
    return field === "seats" && index ? `Seat ${Number(index) + 1}: ${detail}` : detail;
  const name = FIELDS[field] ?? (field ? `The ${field.replaceAll("_", " ")}` : "What was entered");
  return `${name} ${shapeFault(detail) || "cannot be used as it is"}.`;
}

/** Its author has the file open, so the line and the keys are named as they stand there. */
function editionFault({ pointer, detail, line }) {
  const keys = partsOf(pointer).join(".");
  const where = [line && `line ${line}`, keys].filter(Boolean).join(", ");
  const shape = shapeFault(detail);
  const cause = shape
    ? `It ${shape}.`
    : detail.replace(/`([^`]*)`/g, "“$1”").replace(/^Unknown field/, "Unknown key");
  return `That edition cannot be used. ${where && `See ${where}. `}${cause}`;
}

function recordFault({ pointer, detail }) {
  const [part, index] = partsOf(pointer);
  if (/not a match export|^Not valid|must be an object/.test(detail))
    return "That file is not a match export. An ended match's replay has a button that downloads one.";
  if (/signature is BAD/.test(detail))
    return "This export was changed after it was signed, so it cannot be opened.";
  if (/gzip/.test(detail)) return "That file is compressed. Unpack it first.";
  if (["game", "rules_version", "event_schema"].includes(part))
    return "That export is of a game or a version that this site does not have.";
  const where = part === "events" && index ? ` It first goes wrong at event ${Number(index) + 1}.` : "";
  return `This export has been changed or damaged, so it cannot be opened.${where}`;
}

function invalid({ code, path, errors, message }) {
  const fault = errors[0] ?? { detail: message };
  if (path === "/imports") return say(recordFault(fault));
  return say(code === "invalid_edition" ? editionFault(fault) : fieldFault(fault));
}

function unauthenticated({ path }) {
  if (path === "/login") return say("That name and password do not go together.");
  if (path === "/recoveries")
    return say("That name and code do not go together, or the code is used or too old.");
  return say("You are not logged in. Log in, and try again.", logIn());
}

const QUOTAS = {
  running_matches: ["You have as many matches going as you may. Finish one first.", MY_MATCHES],
  ai_only_matches: ["You have as many matches between AIs going as you may. Let one finish.", MY_MATCHES],
  invitations: ["Too many of your invitations are unanswered. Call one off first.", MY_MATCHES],
  tournaments: ["You organize as many tournaments as you may. Let one end first.", MY_TOURNAMENTS],
  tournament_entries: ["You have entered as many tournaments as you may. Leave one first.", MY_TOURNAMENTS],
  imports: ["You have opened as many exports as you may in a day."],
  editions: ["You have uploaded as many editions as you may."],
  waiting_reviews: ["Many of your reviews are still being made. Let those finish first."],
  tokens: ["You have as many tokens as you may. Revoke one first."],
  bots: ["You have as many bots as you may. Delete one first."],
  blocks: ["You have blocked as many accounts as you may. Unblock one first.", ACCOUNT],
  messages: ["You have sent as many messages as one match allows."],
  reports: ["You have sent many reports. Give the moderators time to read those."],
  webhooks: ["You have as many webhooks as you may. Delete one first."],
  devices: ["As many devices get your notices as may. Remove one first.", ACCOUNT],
  streams: ["Too many pages are open. Close some."],
  streams_per_address: ["Too many pages are open on your network. Close some."],
};

function overQuota({ message }) {
  const known = QUOTAS[message.match(/quota `(\w+)`/)?.[1]];
  return known && say(...known);
}

function tooFast({ message, retryAfter: seconds }) {
  if (message.includes("rated")) return say(message);
  const [size, unit] = seconds > 7200 ? [3600, "hour"] : seconds > 90 ? [60, "minute"] : [1, "second"];
  return say(`That has been tried too often. Try again in ${counted(Math.ceil(seconds / size) || 1, unit)}.`);
}

function tooLarge({ message }) {
  const size = message.match(/(\d+) KiB/)?.[1];
  return say(`That is too large for this site${size ? `, which takes up to ${size} KB` : ""}.`);
}

const BY_CODE = {
  invalid_request: invalid,
  invalid_edition: invalid,
  invalid_record: invalid,
  unauthenticated,
  quota_exceeded: overQuota,
  rate_limited: tooFast,
  too_large: tooLarge,
  insufficient_scope: () => say("This login may not do that. Log in again with your password.", logIn()),
  account_suspended: () => say("A moderator has suspended this account."),
  stale_version: () => say("The match had moved on. Look again, and choose anew."),
  not_your_turn: () => say("It is not your turn."),
  illegal_action: () => say("That move is not allowed now."),
  match_not_open: () => say("This match has already begun, or has been called off."),
  match_not_running: () => say("This match is not being played any more."),
  match_not_finished: () => say("That has to wait until the match has ended."),
  seat_taken: ({ path }) => path?.startsWith("/matches") && say("Somebody else has taken that seat.", LOBBY),
  unreachable: () => say("The server cannot be reached. Check your connection, and try again."),
  unavailable: () => say("The server is busy. Try again in a moment."),
};

function byCause({ code, path, message }) {
  // What is said of a file may quote anything that stands in it.
  if (code === "invalid_edition" || path === "/imports") return undefined;
  const [pattern, words] = CAUSES.find(([candidate]) => candidate.test(message)) ?? [];
  return words?.(...message.match(pattern).slice(1));
}

function general({ status, message }) {
  if (status >= 500) return say("Something went wrong on the server. Try again in a moment.");
  return say(JARGON.test(message) ? "That cannot be done here. Reload the page, and try again." : message);
}

/** Answers `{ text, step }`. `step` is `{ text, href }` if another page is the way on. */
export function explain(problem) {
  if (!(problem instanceof Problem)) return say(problem.message);
  return byCause(problem) || BY_CODE[problem.code]?.(problem) || general(problem);
}
