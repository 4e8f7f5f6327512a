// Learning from the feed that something public has happened.
//
// A stream would bring every move on the server. This waits for one entry and then skips to the
// present, at most once a round, so it costs the same however busy the server is.

import { get } from "./http.js";

const WAIT_SECONDS = 20;
const ROUND_MS = 2000;
const REST_AFTER_FAILURE_MS = 15_000;

/** Calls `changed` soon after anything public has, while the tab is visible. Answers a function that stops it. */
export function onPublicChange(changed) {
  let control, timer;

  async function watch(signal) {
    const read = (query) => get("/feed", query, { signal, token: null, tries: 1 });
    let next = performance.now() + ROUND_MS;
    try {
      let page = await read({ after: "latest" });
      // Only now, so that nothing falls between what the caller reads and this cursor.
      changed();
      while (!page.results.length) page = await read({ after: page.cursor, limit: 1, wait: WAIT_SECONDS });
    } catch {
      next = performance.now() + REST_AFTER_FAILURE_MS;
    }
    if (!signal.aborted) timer = setTimeout(() => watch(signal), next - performance.now());
  }

  function hangUp() {
    control?.abort();
    clearTimeout(timer);
  }

  function start() {
    hangUp();
    control = new AbortController();
    if (!document.hidden) watch(control.signal);
  }

  document.addEventListener("visibilitychange", start);
  start();
  return () => {
    document.removeEventListener("visibilitychange", start);
    hangUp();
  };
}
