// This browser as a device that gets pushes.

import { persistentStore } from "../store.js";
import { get, post, remove, session } from "./http.js";

/** `{ id, accountId, endpoint }` while push is on here. */
export const device = persistentStore("tatami.device", null);

export const canPush = () =>
  "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

export const pushIsBlocked = () => Notification.permission === "denied";

export const pushIsOn = () =>
  canPush() && Notification.permission === "granted" && device.get()?.accountId === session.get()?.account.id;

const toBase64Url = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replace(/[+/]/g, (sign) => (sign === "+" ? "-" : "_"))
    .replace(/=/g, "");

async function subscription() {
  const [{ pushManager }, server] = await Promise.all([navigator.serviceWorker.ready, get("/server")]);
  const held = await pushManager.getSubscription();
  if (held && toBase64Url(held.options.applicationServerKey) === server.web_push_key) return held;
  // One for another key is left from another server at this address.
  await held?.unsubscribe();
  return pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey: server.web_push_key })
    .catch(() => {
      throw new Error("This browser could not reach its push service. A private window cannot use one.");
    });
}

async function register(subscribed) {
  const { endpoint, keys } = subscribed.toJSON();
  const { id } = await post("/devices", { kind: "web_push", subscription: { endpoint, keys } });
  device.set({ id, accountId: session.get().account.id, endpoint });
}

/** Asks the browser's permission, so it must follow a click. */
export async function turnPushOn() {
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error(
      "The browser did not allow notifications. You can allow them in its settings for this site.",
    );
  await register(await subscription());
}

export async function turnPushOff() {
  await remove(`/devices/${device.get().id}`).catch((problem) => {
    if (problem.status !== 404) throw problem;
  });
  device.set(null);
  await (await (await navigator.serviceWorker.ready).pushManager.getSubscription())?.unsubscribe();
}

/** Follows a browser that has changed its endpoint, and notices a device that was removed elsewhere. */
async function checkDevice() {
  if (!session.get() || !pushIsOn()) return;
  const [subscribed, { results }] = await Promise.all([subscription(), get("/devices")]);
  if (subscribed.endpoint !== device.get().endpoint) await register(subscribed);
  else if (!results.some(({ id }) => id === device.get().id)) device.set(null);
}

export function watchDevice() {
  let token = session.get()?.token;
  session.watch(async (now) => {
    if (now?.token === token) return;
    token = now?.token;
    // The server dropped the device with the last login. Its owner is back, and had asked for it.
    if (now && pushIsOn())
      await subscription()
        .then(register)
        .catch(() => device.set(null));
  });
  checkDevice().catch(() => {});
}
