// Every refusal in a player's words. The API's own are for programmers, and pass only if they are plain.

import { logInLink, mayLogIn, signUpLink } from "./account/returning.js";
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

const guestsCannot = () => say("Guests cannot do that.", signUp());
const noSuchPosition = () => say("The match has no such position to play from.");
const needsTheLink = () => say("That seat needs the invitation link. Ask the host for the whole of it.");
const noSuchPage = () =>
  say("There is no such match or page, or it is private.", mayLogIn() ? logIn() : LOBBY);

/** Causes that share their code with others. Each is given the problem's `params`. */
const BY_REASON = {
  setting_fixed: () => say("The tournament has started. Only its name and how its rounds start can change."),
  guest_in_rated_match: guestsCannotPlayRated,
  guest_cannot_organize: guestsCannot,
  guest_cannot_own_bots: guestsCannot,
  guest_has_no_email: guestsCannot,
  guest_has_no_password: guestsCannot,
  wrong_current_password: () => say("That is not your password."),
  current_password_required: () => say("Enter your current password."),
  wrong_credentials: () => say("That name and password do not go together."),
  wrong_recovery_code: () => say("That name and code do not go together, or the code is used or too old."),
  malformed_name: () =>
    say("A name is 2 to 32 of a to z, digits, hyphens and underscores, and starts with a letter or digit."),
  name_reserved: ({ name }) => say(`The name ${name} is reserved. Choose another.`),
  name_taken: ({ name }) => say(`The name ${name}, or one that looks like it, is taken.`),
  rated_needs_standard_edition: () => say("A rated match is played with the standard deck."),
  no_such_edition: () => say("This site no longer has that edition. Upload it again."),
  too_few_copies: ({ card, copies }) => say(`These cards include only ${copies} of ${titled(card)}.`),
  open_seat_in_private_match: () =>
    say("A match that only its players may watch cannot have a seat for anyone. Invite by link or by name."),
  you_blocked_a_player: () => say("You have blocked one of those players. Unblock them first.", ACCOUNT),
  invite_required: needsTheLink,
  wrong_invite: needsTheLink,
  seat_taken: () => say("Somebody else has taken that seat.", LOBBY),
  wrong_email_code: () => say("That code is wrong, used or too old. Your account page can send another."),
  bad_authorization_request: () =>
    say("The app has asked in a way that this site does not take. Its makers can mend that."),
  mail_not_set_up: () => say("This site sends no mail."),
  hint_not_yours: () => say("Hints are for whoever is to move."),
  version_ahead: noSuchPosition,
  no_decision_at_version: noSuchPosition,
  no_such_match: noSuchPage,
  no_such_route: noSuchPage,
  no_such_tournament: () =>
    say("There is no such tournament, or it is private.", mayLogIn() ? logIn() : TOURNAMENTS),
  left_too_many_rated_matches: ({ count, minutes }) =>
    say(
      `You left ${count} rated matches before your first decision in the past day. ` +
        `You can play rated again in ${minutes} min.`,
    ),
};

const sized = (size, of) =>
  of === "characters" ? counted(size, "character") : counted(size, "entry", "entries");

/** What is wrong with a value's shape, as the end of a sentence. */
const SHAPES = {
  too_long: ({ most, of }) => `must have at most ${sized(most, of)}`,
  too_short: ({ least, of }) => `must have at least ${sized(least, of)}`,
  out_of_range: ({ least, most }) => {
    if (least === undefined) return `must be at most ${most}`;
    return most === undefined ? `must be at least ${least}` : `must be from ${least} to ${most}`;
  },
  wrong_type: ({ expected, given }) =>
    KINDS[expected] && KINDS[given] && `must be ${KINDS[expected]}, not ${KINDS[given]}`,
};

const shapeFault = ({ reason, params }) => SHAPES[reason]?.(params);

const partsOf = (pointer = "") =>
  pointer
    .split("/")
    .slice(1)
    .map((part) => part.replaceAll("~1", "/").replaceAll("~0", "~"));

function fieldFault(fault) {
  const { pointer, detail, reason, params } = fault;
  const [field, index] = partsOf(pointer).filter((part) => part !== "options");
  if (field === "field" && ["too_short", "too_long"].includes(reason))
    return `Choose exactly ${params.least ?? params.most} field cards.`;
  if (!JARGON.test(detail))
    return field === "seats" && index ? `Seat ${Number(index) + 1}: ${detail}` : detail;
  const name = FIELDS[field] ?? (field ? `The ${field.replaceAll("_", " ")}` : "What was entered");
  return `${name} ${shapeFault(fault) || "cannot be used as it is"}.`;
}

/** Its author has the file open, so the line and the keys are named as they stand there. */
function editionFault(fault) {
  const { pointer, detail, line, reason, params } = fault;
  const keys = partsOf(pointer).join(".");
  const where = [line && `line ${line}`, keys].filter(Boolean).join(", ");
  const shape = shapeFault(fault);
  const said = reason === "unknown_field" ? `Unknown key “${params.field}”.` : detail;
  const cause = shape ? `It ${shape}.` : said.replace(/`([^`]*)`/g, "“$1”");
  return `That edition cannot be used. ${where && `See ${where}. `}${cause}`;
}

function recordFault({ pointer, reason }) {
  const [part, index] = partsOf(pointer);
  if (["not_an_export", "malformed_json"].includes(reason))
    return "That file is not a match export. An ended match's replay has a button that downloads one.";
  if (reason === "bad_signature")
    return "This export was changed after it was signed, so it cannot be opened.";
  if (reason === "not_utf8") return "That file is compressed. Unpack it first.";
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

function overQuota({ params }) {
  const known = QUOTAS[params.quota];
  return known && say(...known);
}

function tooFast({ retryAfter: seconds }) {
  const [size, unit] = seconds > 7200 ? [3600, "hour"] : seconds > 90 ? [60, "minute"] : [1, "second"];
  return say(`That has been tried too often. Try again in ${counted(Math.ceil(seconds / size) || 1, unit)}.`);
}

function tooLarge({ params: { kib: size } }) {
  return say(`That is too large for this site${size ? `, which takes up to ${size} KB` : ""}.`);
}

const BY_CODE = {
  invalid_request: invalid,
  invalid_edition: invalid,
  invalid_record: invalid,
  unauthenticated: () => say("You are not logged in. Log in, and try again.", logIn()),
  quota_exceeded: overQuota,
  rate_limited: tooFast,
  too_large: tooLarge,
  insufficient_scope: () => say("This login may not do that. Log in again with your password.", logIn()),
  account_suspended: ({ params }) =>
    say(`A moderator has suspended this account.${params.why ? ` The reason given: “${params.why}”` : ""}`),
  stale_version: () => say("The match had moved on. Look again, and choose anew."),
  not_your_turn: () => say("It is not your turn."),
  illegal_action: () => say("That move is not allowed now."),
  match_not_open: () => say("This match has already begun, or has been called off."),
  match_not_running: () => say("This match is not being played any more."),
  match_not_finished: () => say("That has to wait until the match has ended."),
  unreachable: () => say("The server cannot be reached. Check your connection, and try again."),
  unavailable: () => say("The server is busy. Try again in a moment."),
};

function byReason({ code, path, reason, params }) {
  // A fault in a file is told with its place there.
  if (code === "invalid_edition" || path === "/imports") return undefined;
  return BY_REASON[reason]?.(params);
}

function general({ status, message }) {
  if (status >= 500) return say("Something went wrong on the server. Try again in a moment.");
  return say(JARGON.test(message) ? "That cannot be done here. Reload the page, and try again." : message);
}

/** Answers `{ text, step }`. `step` is `{ text, href }` if another page is the way on. */
export function explain(problem) {
  if (!(problem instanceof Problem)) return say(problem.message);
  return byReason(problem) || BY_CODE[problem.code]?.(problem) || general(problem);
}
