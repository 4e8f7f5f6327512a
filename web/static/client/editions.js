// The editions that the caller has uploaded or played with.

import { ensureAccount } from "./account.js";
import { get, getAll, post, session } from "./http.js";

export const STANDARD = "standard-1";
const LONGEST_NAME = 100;

/** It is listed under its file's name. Answers its id. */
export async function uploadEdition(game, file) {
  await ensureAccount();
  const name = [...file.name].slice(0, LONGEST_NAME).join("");
  return (await post(`/games/${game}/editions`, file, { query: { name } })).id;
}

/** As `GET /me/editions` lists them, the latest first. */
export async function uploadedEditions(game, signal) {
  if (!session.get()) return [];
  return (await getAll("/me/editions", {}, { signal })).filter((each) => each.game === game);
}

/** `{ id, at }` for each in the caller's latest matches, whoever uploaded it. */
export async function playedEditions(game, signal) {
  if (!session.get()) return [];
  const { results } = await get("/matches", { mine: true, game, limit: 200 }, { signal });
  return results
    .filter(({ edition }, index) => results.findIndex((match) => match.edition === edition) === index)
    .filter(({ edition }) => edition !== STANDARD)
    .map(({ edition, created_at: at }) => ({ id: edition, at }));
}
