// Routes live in the URL's hash, so the server needs to know only "/".

import { createStore } from "./store.js";

function current() {
  const [path, search] = location.hash.slice(1).split("?");
  return { path: path || "/", query: Object.fromEntries(new URLSearchParams(search)) };
}

export const route = createStore(current());
addEventListener("hashchange", () => route.set(current()));

/** `link("/matches/abc", { at: 12 })` is "#/matches/abc?at=12". Empty values are left out. */
export function link(path, query = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? "") !== ""));
  return `#${path}${search.size ? `?${search}` : ""}`;
}

export const fullLink = (path, query) => new URL(link(path, query), location.href).href;

export function go(path, query) {
  location.hash = link(path, query);
}

/** Like `go`, without adding a step to the back button. */
export function replace(path, query) {
  location.replace(link(path, query));
}
