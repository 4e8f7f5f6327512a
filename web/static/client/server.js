// What this site is called, who runs it, and whom it lets in.

import { persistentStore } from "../store.js";
import { get } from "./http.js";

/** As `GET /server` last answered. It is remembered so that the name does not flicker. */
export const server = persistentStore("tatami.server", { name: "Tatami", sign_up: "open" });

export async function refreshServer() {
  await get("/server", {}, { tries: 1 }).then(server.set, () => {});
  return server.get();
}
