// The editions that the caller has uploaded or played with.

import { persistentStore } from "../store.js";
import { ensureAccount } from "./account.js";
import { get, post, session } from "./http.js";

export const STANDARD = "standard-1";
const UPLOADS_KEPT = 50;

/** The server keeps an edition's cards alone, so its file's name is remembered here. */
const uploads = persistentStore("tatami.editions", []);

export async function uploadEdition(game, file) {
  await ensureAccount();
  const owner = session.get().account.id;
  const { id } = await post(`/games/${game}/editions`, file);
  const others = uploads.get().filter((each) => each.id !== id || each.owner !== owner);
  uploads.set([{ id, game, owner, name: file.name }, ...others].slice(0, UPLOADS_KEPT));
  return id;
}

/** `{ id, name }` for each uploaded in this browser, the latest first. */
export const uploadedEditions = (game) =>
  uploads.get().filter((each) => each.game === game && each.owner === session.get()?.account.id);

/** `{ id, at }` for each in the caller's latest matches, which any of their devices can know. */
export async function playedEditions(game, signal) {
  if (!session.get()) return [];
  const { results } = await get("/matches", { mine: true, game, limit: 200 }, { signal });
  return results
    .filter(({ edition }, index) => results.findIndex((match) => match.edition === edition) === index)
    .filter(({ edition }) => edition !== STANDARD)
    .map(({ edition, created_at: at }) => ({ id: edition, at }));
}
