// Becoming someone: a guest, a player, or nobody again.

import { createStore } from "../store.js";
import { get, patch, post, remove, session } from "./http.js";
import { refreshServer } from "./server.js";

let signingUp = null;

/** `{ resolve, reject }` while something waits for a visitor to get past a sign-up that is not open. */
export const admission = createStore(null);

async function becomeGuest() {
  if ((await refreshServer()).sign_up === "open") return session.set(await post("/accounts"));
  await new Promise((resolve, reject) => admission.set({ resolve, reject })).finally(() =>
    admission.set(null),
  );
}

/** Makes a guest account unless there is one already. On an open server, playing needs no form. */
export async function ensureAccount() {
  if (session.get()) return;
  signingUp ??= becomeGuest().finally(() => (signingUp = null));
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
