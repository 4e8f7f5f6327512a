// Becoming someone: a guest, a player, or nobody again.

import { createStore, persistentStore } from "../store.js";
import { get, patch, post, remove, session } from "./http.js";
import { isLive, mySearches, stopSearch } from "./queue.js";
import { refreshServer } from "./server.js";

let signingUp = null;

/** `{ resolve, reject }` while something waits for a visitor to get past a sign-up that is not open. */
export const admission = createStore(null);

/** The account whose login ended while this tab was using it, and not by a command given here. */
export const endedLogin = createStore(null);

let present = session.get()?.account;
session.watch((now) => {
  endedLogin.set(now ? null : (present ?? null));
  present = now?.account;
});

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

function becomeVisitor() {
  session.set(null);
  endedLogin.set(null);
}

/** The tokens of logins that were ended here, until the server has been told. */
const unrevoked = persistentStore("tatami.unrevoked", []);

/** Answers whether the server has now been told of them all. */
export async function finishLoggingOut() {
  for (const token of unrevoked.get()) {
    const later = await post("/logout", {}, { token }).then(
      () => false,
      (problem) => problem.passing,
    );
    if (!later) unrevoked.set(unrevoked.get().filter((other) => other !== token));
  }
  return unrevoked.get().length === 0;
}

/** Takes effect at once, with or without a network. Answers whether the server could be told. */
export async function logOut() {
  const stopping = Promise.allSettled(mySearches().waiting.filter(isLive).map(stopSearch));
  unrevoked.set([...unrevoked.get(), session.get().token]);
  becomeVisitor();
  await stopping;
  return finishLoggingOut();
}

export async function changeAccount(changes) {
  remember(await patch("/me", changes));
}

export async function deleteAccount(confirmation) {
  await remove("/me", confirmation);
  becomeVisitor();
}

/** Picks up a name changed elsewhere, and drops a token that was revoked. */
export async function refreshAccount() {
  const token = session.get()?.token;
  if (!token) return;
  const account = await get("/me").catch(() => null);
  if (account && token === session.get()?.token) remember(account);
}
