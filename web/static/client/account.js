// Becoming someone: a guest, a player, or nobody again.

import { get, patch, post, remove, session } from "./http.js";

let signingUp = null;

/** Makes a guest account unless there is one already. Playing needs no form. */
export async function ensureAccount() {
  if (session.get()) return;
  signingUp ??= post("/accounts")
    .then(session.set)
    .finally(() => (signingUp = null));
  await signingUp;
}

function remember(account) {
  session.set({ ...session.get(), account });
}

/** A guest who signs up keeps their matches, because the same account gets the name. */
export async function signUp(credentials) {
  if (session.get()?.account.kind === "guest") await changeAccount(credentials);
  else session.set(await post("/accounts", credentials));
}

export async function logIn(credentials) {
  session.set(await post("/login", credentials));
}

export async function logOut() {
  await post("/logout");
  session.set(null);
}

export async function changeAccount(changes) {
  remember(await patch("/me", changes));
}

export async function deleteAccount(confirmation) {
  await remove("/me", confirmation);
  session.set(null);
}

/** Picks up a name changed elsewhere, and drops a token that was revoked. */
export async function refreshAccount() {
  const token = session.get()?.token;
  if (!token) return;
  const account = await get("/me").catch(() => null);
  if (account && token === session.get()?.token) remember(account);
}
