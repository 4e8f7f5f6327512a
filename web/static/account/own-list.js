import { getAll, writes } from "../client/http.js";
import { useLoad, useRefresh, useStore } from "../hooks.js";

/**
 * One of the account's lists, as `useLoad` answers. A change to one often changes another, as a new
 * password ends logins, so each is read again after any change made here.
 */
export function useOwnList(path) {
  const list = useLoad((signal) => getAll(path, {}, { signal }), [path, useStore(writes)]);
  useRefresh(list.reload);
  return list;
}
