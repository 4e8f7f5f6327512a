// A guest's only key is the token in this browser. These say so before it can be lost.

import { session } from "../client/http.js";
import { hasEnded, seatsInPlay } from "../client/matches.js";
import { useStore } from "../hooks.js";
import { html } from "../html.js";
import { signUpLink } from "./returning.js";

const SLOW_SECONDS = 3600;

const useIsGuest = () => useStore(session)?.account.kind === "guest";

/** For any form that replaces the login. */
export function GuestWarning() {
  return (
    useIsGuest() &&
    html`
      <p role="note">
        <b>You are playing here as a guest.</b>
        ${" Going on gives up that guest and its matches for good. To keep them, first "}
        <a href=${signUpLink()}>give the guest a password</a>.
      </p>
    `
  );
}

/** Some browsers clear a site's storage after a week, and a Home Screen app has storage of its own. */
export function PasswordOffer({ match }) {
  const slow = !match.clock || match.clock.move_seconds >= SLOW_SECONDS;
  return (
    useIsGuest() &&
    slow &&
    !hasEnded(match) &&
    seatsInPlay(match).length > 0 &&
    html`
      <p class="side-box" role="note">
        ${"Only this browser knows you, and it may forget. "}
        <a href=${signUpLink()}>Set a password</a> to keep this match.
      </p>
    `
  );
}
