// Making matches and moving them in and out of the server.

import { ensureAccount } from "./account.js";
import { download } from "./download.js";
import { create, get, getAll, post } from "./http.js";

export const hasEnded = (match) => match.status === "finished" || match.status === "aborted";

/** The caller's seats that have neither resigned nor forfeited. */
export const seatsInPlay = (match) =>
  match.your_seats.filter((seat) => match.seats[seat].status === "playing");

export const isMyTurn = (match) => match.status === "running" && seatsInPlay(match).includes(match.to_act);

export const isOnThisScreen = (seat) => /^me(:|$)/.test(seat);

/** Seats as typed into a form, made fit for the API. Those that share the screen each get a nickname. */
export function tidySeats(seats) {
  const shared = seats.filter(isOnThisScreen).length > 1;
  return seats.map((seat, index) => {
    if (!isOnThisScreen(seat)) return seat.replace(/^@[@\s]*/, "@").trim();
    return shared ? `me:${seat.slice("me:".length).trim() || `Player ${index + 1}`}` : "me";
  });
}

export async function createMatch(settings) {
  await ensureAccount();
  return create("/matches", { ...settings, seats: tidySeats(settings.seats) });
}

export const acceptInvitation = (match) => post(`/matches/${match.id}/join`, {}, { tries: 3 });

/** Declines an invitation, gives up a seat, or as its host calls the match off. */
export const leaveMatch = (match) => post(`/matches/${match.id}/leave`, {}, { tries: 3 });

/** The name of whoever set an open match up, if they sit in it. */
export const hostOf = (match) => match.seats.find((seat) => seat.account_id === match.creator_id)?.name;

export async function forkMatch(match, settings) {
  await ensureAccount();
  return create(`/matches/${match.id}/fork`, { ...settings, seats: tidySeats(settings.seats) });
}

/** The file is sent as it is, so that the server alone judges it. */
export async function importMatch(file) {
  await ensureAccount();
  return create("/imports", file);
}

export async function downloadExport(match, invite) {
  download(`${match.game}-${match.id}.json`, await get(`/matches/${match.id}/export`, { invite }));
}

const editions = new Map();

/** An edition's data, with its cards' `texts`. It never changes, so it is fetched once. */
export async function loadEdition(game, id, options) {
  const path = `/games/${game}/editions/${encodeURIComponent(id)}`;
  if (!editions.has(path)) {
    const [data, texts] = await Promise.all([get(path, {}, options), getAll(`${path}/cards`, {}, options)]);
    editions.set(path, { ...data, texts });
  }
  return editions.get(path);
}

/** A card's `name` and `text`, as the server words them. */
export const cardText = (edition, kind, id) =>
  edition.texts.find((card) => card.kind === kind && card.id === id);
