import { getAll, writes } from "../client/http.js";
import { useLoad, useStore } from "../hooks.js";
import { useEffect } from "../html.js";

/**
 * One of the account's lists, as `useLoad` answers. A change to one often changes another, as a new
 * password ends logins, so each is read again after any change made here, and on coming back to the tab.
 */
export function useOwnList(path) {
  const list = useLoad((signal) => getAll(path, {}, { signal }), [path, useStore(writes)]);
  useEffect(() => {
    const back = () => document.hidden || list.reload();
    document.addEventListener("visibilitychange", back);
    return () => document.removeEventListener("visibilitychange", back);
  }, []);
  return list;
}
