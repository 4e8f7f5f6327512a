// A tournament's settings, progress and scores, in words.

import { GAMES } from "../games/catalog.js";
import { html } from "../html.js";
import { clockTerms } from "../match/terms.js";
import { link } from "../router.js";
import { counted, duration, relative, titled } from "../words.js";

export const FORMATS = { round_robin: "Round robin", swiss: "Swiss", knockout: "Knockout" };
export const ENTRANTS = { humans: "People only", bots: "Bots only", any: "People and bots" };

const CANCELLED = {
  organizer: "Cancelled by its organizer",
  organizer_gone: "Cancelled: its organizer is gone",
  too_few_entrants: "Cancelled: too few entered",
  expired: "Cancelled: it was never started",
};
const HALVES = { 0.25: "¼", 0.5: "½", 0.75: "¾" };

export const gameName = (tournament) => GAMES[tournament.game]?.name ?? titled(tournament.game);

/** Who may be met, the AI included. */
export function whoPlays({ entrants, ai }) {
  if (!ai.length) return ENTRANTS[entrants];
  return { humans: "People and the AI", bots: "Bots and the AI", any: "People, bots and the AI" }[entrants];
}

export function progress({ status, round, rounds, starts_at, cancel_reason }) {
  if (status === "open") return starts_at ? `Starts ${startsIn(starts_at)}` : "Open for entries";
  if (status === "running") return `Round ${round} of ${rounds}`;
  return status === "finished" ? "Finished" : (CANCELLED[cancel_reason] ?? "Cancelled");
}

const startsIn = (time) => (Date.parse(time) - Date.now() < 60_000 ? "in a moment" : relative(time));

export function roundStartTerms(start) {
  if (start === "manual") return "When the organizer says";
  return start?.after_seconds ? `${duration(start.after_seconds)} after the last` : "As soon as the last ends";
}

export const pointsInWords = (points) => (points === 1 ? "a point" : `${points} points`);

/** 2.5 is "2½". */
export function score(points) {
  const part = HALVES[points % 1];
  return part ? `${Math.floor(points) || ""}${part}` : String(Number(points.toFixed(2)));
}

export function EntrantName({ entrant }) {
  // An erased or suspended account has no profile, and its stand-in name has a space.
  const hasProfile = entrant.account_id && !entrant.name.includes(" ");
  return html`
    ${hasProfile ? html`<a href=${link(`/players/${entrant.name}`)}>${entrant.name}</a>` : entrant.name}
    ${entrant.kind === "bot" && html`<span class="tag">bot</span>`}
  `;
}

export function Terms({ tournament }) {
  const { seats, rounds, matches_per_pairing, starts_at, entrants, at_once, visibility, rated } = tournament;
  const shape = [
    FORMATS[tournament.format],
    rounds && counted(rounds, "round"),
    seats > 2 && `${seats} at a table`,
    matches_per_pairing > 1 && `${matches_per_pairing} matches a pairing`,
  ];
  const start =
    starts_at && new Date(starts_at).toLocaleString([], { dateStyle: "full", timeStyle: "short" });
  const rows = [
    ["Game", gameName(tournament)],
    ["Format", shape.filter(Boolean).join(", ")],
    ["Who plays", whoPlays(tournament)],
    ["Each bot", entrants !== "humans" && `Up to ${counted(at_once, "match", "matches")} at once`],
    ["Clock", clockTerms(tournament.clock)],
    ["Matches", `${titled(visibility)}, ${rated ? "rated" : "unrated"}, with no hints or undo`],
    ["Start", tournament.status === "open" && (start ?? "When its organizer says")],
    ["Each round", tournament.format !== "round_robin" && roundStartTerms(tournament.round_start)],
    ["Organizer", tournament.organizer_name],
  ];
  return html`
    <dl class="terms">
      ${rows.map(([term, value]) => value && html`<div><dt>${term}</dt><dd>${value}</dd></div>`)}
    </dl>
  `;
}
