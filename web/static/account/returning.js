// Coming back to where one was, after logging in or signing up.

import { session } from "../client/http.js";
import { useLayoutEffect, useRef, useState } from "../html.js";
import { link, replace, route } from "../router.js";
import { persistentStore } from "../store.js";

const WAYS_IN = ["/login", "/signup", "/forgot", "/recover"];

/** The address on show, or on the way in, the one that `?next=` names. */
function origin() {
  const { path, query } = route.get();
  if (WAYS_IN.includes(path)) return query.next?.startsWith("/") ? query.next : undefined;
  return link(path, query).slice(1);
}

/** A link to one of the pages on the way in, which passes on where to return to. */
export const wayIn = (path) => link(path, { next: origin() === "/" ? null : origin() });
export const logInLink = () => wayIn("/login");
export const signUpLink = () => wayIn("/signup");

/** A visitor or a guest may have an account that this browser does not know of. */
export const mayLogIn = () => session.get()?.account.kind !== "player";

export const goBack = (otherwise = "/") => replace(origin() ?? otherwise);

/** A club's link may carry its sign-up code, as in /#/?code=SECRET. The links in mails have codes of their own. */
export const linkedCode = persistentStore("tatami.sign-up-code", null);

function keepCode({ path, query }) {
  if (query.code && !["/verify", "/recover", "/unsubscribe"].includes(path)) linkedCode.set(query.code);
}
keepCode(route.get());
route.watch(keepCode);
session.watch((now) => now && linkedCode.set(null));

let kept = null;

/** A form's values, and a function that changes some. They outlast a detour to log in or sign up. */
export function useDraft(initial) {
  const [draft, setDraft] = useState(() => (kept?.at === origin() ? kept.draft : initial));
  const latest = useRef();
  latest.current = draft;
  useLayoutEffect(() => {
    kept = null;
    return () => {
      if (WAYS_IN.includes(route.get().path) && origin()) kept = { at: origin(), draft: latest.current };
    };
  }, []);
  const change = (changes) =>
    setDraft((before) => ({ ...before, ...(typeof changes === "function" ? changes(before) : changes) }));
  return [draft, change];
}
