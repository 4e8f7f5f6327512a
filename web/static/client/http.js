// Requests to the API, and which failures are worth another try.

import { createStore, persistentStore } from "../store.js";

const PREFIX = "/api/v1";
const ANSWER_WITHIN_MS = 30_000;

/** `{ account, token }` as `POST /accounts` and `POST /login` answer it, or null. */
export const session = persistentStore("tatami.session", null);

/** Counts the requests of this tab that may have changed something. */
export const writes = createStore(0);

/** An RFC 9457 error from the API, in answer to `path`. Status 0 means that no answer came. */
export class Problem extends Error {
  constructor(status, { code, detail, reason = code, params = {}, errors = [], path }, retryAfter = 0) {
    super(detail);
    Object.assign(this, { status, code, reason, params, errors, path, retryAfter });
  }

  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export function apiUrl(path, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? "") !== ""));
  return `${PREFIX}${path}${search.size ? `?${search}` : ""}`;
}

/** The wait before try number `failures + 1`, with jitter so that clients do not return together. */
export const backoff = (failures) => Math.min(500 * 2 ** (failures - 1), 8000) * (0.75 + Math.random() / 2);

/** Resolves after `ms`, or as soon as the browser is back online. */
function pause(ms) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      removeEventListener("online", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    addEventListener("online", wake);
  });
}

/** A `token` of null asks as a visitor would. */
async function send(method, url, { body, headers, signal, token = session.get()?.token }) {
  const path = url.slice(PREFIX.length).split("?")[0];
  const limit = AbortSignal.timeout(ANSWER_WITHIN_MS);
  let response, text;
  try {
    response = await fetch(url, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { "Content-Type": "application/json" }),
        ...headers,
      },
      body: body instanceof Blob ? body : JSON.stringify(body),
      // A cached match would carry an old `server_time`, and set the clocks wrong.
      cache: "no-store",
      signal: signal ? AbortSignal.any([signal, limit]) : limit,
    });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    throw new Problem(0, { code: "unreachable", detail: "The server cannot be reached.", path });
  }
  if (response.ok && method !== "GET") writes.set(writes.get() + 1);
  if (response.ok && response.headers.get("Content-Type")?.startsWith("text/markdown")) return text;
  if (response.ok) return text ? JSON.parse(text) : null;

  // A 401 from a login or a recovery is about what was typed, and says nothing of the token in use.
  if (response.status === 401 && token === session.get()?.token && !["/login", "/recoveries"].includes(path))
    session.set(null);
  // What anybody may read is still shown to one whose login has just ended.
  if (response.status === 401 && token && !session.get() && method === "GET")
    return send(method, url, { headers, signal, token: null });
  const fromApi = response.headers.get("Content-Type")?.includes("problem+json");
  const problem = fromApi ? JSON.parse(text) : { detail: `The server answered ${response.status}.` };
  throw new Problem(response.status, { ...problem, path }, Number(response.headers.get("Retry-After")) || 0);
}

/** Makes a request up to `tries` times. More than one is only for requests that are safe to repeat. */
async function request(method, url, { tries = 1, ...options }) {
  for (let failures = 1; ; failures++) {
    try {
      return await send(method, url, options);
    } catch (problem) {
      const tooLong = problem.retryAfter > 10 && tries !== Infinity;
      if (!problem.passing || failures >= tries || tooLong) throw problem;
      await pause(Math.max(problem.retryAfter * 1000, backoff(failures)));
    }
  }
}

export const get = (path, query, options) => request("GET", apiUrl(path, query), { tries: 3, ...options });
export const post = (path, body = {}, { query, ...options } = {}) =>
  request("POST", apiUrl(path, query), { body, ...options });
export const patch = (path, body) => request("PATCH", apiUrl(path), { body });
export const remove = (path, body) => request("DELETE", apiUrl(path), { body });

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A POST that creates something. Its key makes every try land on the same one. */
export function create(path, body, key = newKey()) {
  return post(path, body, { headers: { "Idempotency-Key": key }, tries: 4 });
}

/** The page of a list that follows `page`. */
export function nextPage(page, options) {
  // Behind a proxy the server may not know its public origin.
  const { pathname, search } = new URL(page.next, location.href);
  return request("GET", pathname + search, { tries: 3, ...options });
}

/** Every item of a list, however many pages it has. */
export async function getAll(path, query, options) {
  let page = await get(path, { limit: 200, ...query }, options);
  const results = [...page.results];
  while (page.next) {
    page = await nextPage(page, options);
    results.push(...page.results);
  }
  return results;
}
