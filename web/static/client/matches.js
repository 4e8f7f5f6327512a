// Making matches and moving them in and out of the server.

import { ensureAccount } from "./account.js";
import { download } from "./download.js";
import { create, get, getAll } from "./http.js";

export const hasEnded = (match) => match.status === "finished" || match.status === "aborted";

/** The caller's seats that have neither resigned nor forfeited. */
export const seatsInPlay = (match) =>
  match.your_seats.filter((seat) => match.seats[seat].status === "playing");

export const isMyTurn = (match) => match.status === "running" && seatsInPlay(match).includes(match.to_act);

export async function createMatch(settings) {
  await ensureAccount();
  return create("/matches", settings);
}

export async function forkMatch(match, settings) {
  await ensureAccount();
  return create(`/matches/${match.id}/fork`, settings);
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
