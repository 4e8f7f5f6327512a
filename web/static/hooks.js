// Hooks that connect components to stores, requests and time.

import { server } from "./client/server.js";
import { waiting } from "./client/waiting.js";
import { useEffect, useLayoutEffect, useState } from "./html.js";

const REFRESH_MS = 15_000;

export function useStore(store) {
  const [, setSeen] = useState(store.get);
  useLayoutEffect(() => {
    setSeen(store.get());
    return store.watch(setSeen);
  }, [store]);
  return store.get();
}

/**
 * Runs `load(signal)` whenever `inputs` change, and answers `{ value, problem, reload }`.
 * The last value stays on show until the next arrives.
 */
export function useLoad(load, inputs) {
  const [outcome, setOutcome] = useState({});
  const [round, setRound] = useState(0);
  useEffect(() => {
    const control = new AbortController();
    const settle = (next) => control.signal.aborted || setOutcome(next);
    Promise.resolve(load(control.signal)).then(
      (value) => settle({ value }),
      (problem) => settle({ problem }),
    );
    return () => control.abort();
  }, [...inputs, round]);
  return { ...outcome, reload: () => setRound((count) => count + 1) };
}

/** Calls `tick` every `period` milliseconds. A null period pauses it. */
export function useInterval(tick, period, inputs = []) {
  useEffect(() => {
    if (period === null) return undefined;
    const timer = setInterval(tick, period);
    return () => clearInterval(timer);
  }, [period, ...inputs]);
}

/** Calls `refresh` on coming back to the page, and now and then, for what may be changed elsewhere. */
export function useRefresh(refresh) {
  const look = () => document.hidden || !navigator.onLine || refresh();
  useInterval(look, REFRESH_MS);
  useEffect(() => {
    const control = new AbortController();
    document.addEventListener("visibilitychange", look, { signal: control.signal });
    addEventListener("focus", look, { signal: control.signal });
    return () => control.abort();
  }, []);
}

/** The title follows the number of matches that wait for the caller. */
export function useTitle(title) {
  const site = useStore(server).name;
  const count = useStore(waiting)?.length;
  useLayoutEffect(() => {
    document.title = `${count ? `(${count}) ` : ""}${title ? `${title} · ` : ""}${site}`;
  }, [title, site, count]);
}
