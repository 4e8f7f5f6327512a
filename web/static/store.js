// A value that can be watched, for state that outlives a component.

export function createStore(value) {
  const watchers = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const watcher of watchers) watcher(value);
    },
    watch(watcher) {
      watchers.add(watcher);
      return () => watchers.delete(watcher);
    },
  };
}

/** A store that survives a reload and is shared by the browser's tabs. */
export function persistentStore(key, fallback) {
  const read = () => {
    try {
      return JSON.parse(localStorage.getItem(key)) ?? fallback;
    } catch {
      return fallback;
    }
  };
  const store = createStore(read());
  addEventListener("storage", (event) => {
    if (event.key === key) store.set(read());
  });
  return {
    ...store,
    set(next) {
      try {
        localStorage.setItem(key, JSON.stringify(next));
      } catch {
        // Storage is blocked or full, so the value lasts as long as this page.
      }
      store.set(next);
    },
  };
}
