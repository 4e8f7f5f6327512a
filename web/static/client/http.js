// Requests to the API: the SDK's, as whoever is logged in.

import { Connection } from "../sdk/connection.js";
import { createStore, persistentStore } from "../store.js";

export { newKey } from "../sdk/connection.js";
export { TatamiError as Problem } from "../sdk/errors.js";

/** A player is not kept waiting longer than this for another try, unless the caller never gives up. */
const PATIENCE_SECONDS = 10;

/** `{ account, token }` as `POST /accounts` and `POST /login` answer it, or null. */
export const session = persistentStore("tatami.session", null);

/** Counts the requests of this tab that may have changed something. */
export const writes = createStore(0);

class LoggedIn extends Connection {
  async send(method, path, { token = this.token, ...options }) {
    try {
      const answer = await super.send(method, path, { ...options, token });
      if (method !== "GET") writes.set(writes.get() + 1);
      return answer;
    } catch (problem) {
      // A 401 from a login or a recovery is about what was typed, and says nothing of the token in use.
      if (problem.status !== 401 || ["/login", "/recoveries"].includes(path)) throw problem;
      if (token === this.token) session.set(null);
      // What anybody may read is still shown to one whose login has just ended.
      if (token && !session.get() && method === "GET") return super.send(method, path, options);
      throw problem;
    }
  }

  request(method, path, options) {
    const patience = options.tries === Infinity ? Infinity : PATIENCE_SECONDS;
    return super.request(method, path, { patience, ...options });
  }

  get token() {
    return session.get()?.token;
  }
}

export const connection = new LoggedIn({ url: location.origin, timeout: 30 });

export const apiUrl = (path, query) => connection.urlOf(path, query);

export const get = (path, query, options) => connection.request("GET", path, { query, tries: 3, ...options });
export const post = (path, body = {}, options) => connection.request("POST", path, { body, ...options });
export const patch = (path, body) => connection.request("PATCH", path, { body });
export const remove = (path, body) => connection.request("DELETE", path, { body });

/** A POST that creates something. Its key makes every try land on the same one. */
export const create = (path, body, key) => connection.create(path, body, { key, tries: 4 });

/** The page of a list that follows `page`. */
export const nextPage = (page, options) => get(page.next, {}, options);

/** Every item of a list, however many pages it has. */
export async function getAll(path, query, options) {
  const results = [];
  for await (const item of connection.items(path, query, { tries: 3, ...options })) results.push(item);
  return results;
}
