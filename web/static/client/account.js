// Becoming someone: a guest, a player, or nobody again.

import { createStore, persistentStore } from "../store.js";
import { get, patch, post, remove, session } from "./http.js";
import { sendOnce } from "./lost-answers.js";
import { isLive, mySearches, stopSearch } from "./queue.js";
import { refreshServer } from "./server.js";

let signingUp = null;

/** `{ resolve, reject }` while something waits for a visitor to get past a sign-up that is not open. */
export const admission = createStore(null);

/** The account whose login ended while this tab was using it, and not by a command given here. */
export const endedLogin = createStore(null);

let present = session.get()?.account;
session.watch((now) => {
  if (now || present) endedLogin.set(now ? null : present);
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

/** Counts the reads and changes of the account, so that an answer which was overtaken is passed over. */
let latest = 0;

function remember(account) {
  latest++;
  session.set({ ...session.get(), account });
}

/** A guest who signs up keeps their matches, because the same account gets the name. */
export async function signUp(credentials) {
  if (session.get()?.account.kind === "guest") await promoteGuest(credentials);
  else await enter("/accounts", credentials, "name_taken");
}

/** Only a player is asked for a password, so this guest has signed up already, unknown to this page. */
async function promoteGuest(credentials) {
  try {
    await changeAccount(credentials);
  } catch (problem) {
    if (problem.reason !== "current_password_required") throw problem;
    const again = { ...credentials, current_password: credentials.password, keep_tokens: true };
    await changeAccount(again).catch((second) => {
      if (second.reason !== "wrong_current_password") throw second;
      throw new Error("You have signed up already, with another password. Enter that one.");
    });
  }
}

export const recover = (values) => enter("/recoveries", values, "wrong_recovery_code");

/** Sets a password and takes the login that comes with it. `reason` is why a repeat is refused. */
async function enter(path, values, reason) {
  const { username, password } = values;
  const resume = () => post("/login", { username, password });
  session.set(await sendOnce(`${path} ${username}`, () => post(path, values), { reason, resume }));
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

export function changePassword(changes) {
  return sendOnce(`password ${session.get().account.id}`, () => changeAccount(changes), {
    reason: "wrong_current_password",
    resume: () => changeAccount({ ...changes, current_password: changes.password }),
  });
}

export async function deleteAccount(confirmation) {
  await remove("/me", confirmation);
  becomeVisitor();
}

/** Picks up what was changed elsewhere, and drops a token that was revoked. */
export async function refreshAccount() {
  const token = session.get()?.token;
  if (!token) return;
  const mine = ++latest;
  const account = await get("/me").catch(() => null);
  if (account && mine === latest && token === session.get()?.token) remember(account);
}
