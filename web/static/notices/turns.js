// What a match offers while others are to move: the next match, and being told of one's turn.

import { logInLink, mayLogIn } from "../account/returning.js";
import { hasEnded, isMyTurn, seatsInPlay } from "../client/matches.js";
import { canPush, device, pushIsBlocked, pushIsOn, turnPushOn } from "../client/push.js";
import { noteMatch, refreshWaiting, waiting } from "../client/waiting.js";
import { useStore } from "../hooks.js";
import { html, useEffect, useRef } from "../html.js";
import { isLiveClock } from "../match/terms.js";
import { go } from "../router.js";
import { persistentStore } from "../store.js";
import { Button, LinkButton } from "../widgets/button.js";
import { showToast } from "../widgets/toast.js";
import { chime } from "./sound.js";

/** Once push has been refused or turned off, only the account page offers it. */
export const pushDeclined = persistentStore("tatami.push-declined", false);

/** Keeps the count of waiting matches true to this one, and sounds when its turn comes into view. */
export function useTurns(match, caughtUp) {
  const mine = isMyTurn(match);
  const awaited = useRef(false);
  const known = useStore(waiting) !== null;
  useEffect(() => {
    noteMatch(match);
  }, [match, known]);
  useEffect(() => {
    if (!mine && match.your_seats.length) refreshWaiting();
  }, [mine]);
  useEffect(() => {
    if (mine && caughtUp && awaited.current) chime();
    if (!mine || caughtUp) awaited.current = !mine;
  }, [mine, caughtUp]);
}

/** Push is offered where its use is plain: in a slow match, at the moment of waiting for somebody. */
function useOffer(match) {
  useStore(device);
  const declined = useStore(pushDeclined);
  const slow = match.status === "open" || !match.clock || !isLiveClock(match.clock);
  return (
    slow &&
    seatsInPlay(match).length > 0 &&
    !hasEnded(match) &&
    !declined &&
    canPush() &&
    !pushIsBlocked() &&
    !pushIsOn()
  );
}

async function accept() {
  await turnPushOn().catch((problem) => {
    if (pushIsBlocked()) pushDeclined.set(true);
    throw problem;
  });
  showToast("You will be told when it is your turn, even with this page closed.");
}

export function PushOffer({ match }) {
  return (
    useOffer(match) &&
    html`
      <section class="panel" aria-label="Notices">
        <p><b>No need to wait here.</b> This browser can tell you when it is your turn.</p>
        <div class="buttons">
          <${Button} icon="bell" onClick=${accept}>Notify me<//>
          <${Button} kind="quiet" onClick=${() => pushDeclined.set(true)}>No, thanks<//>
        </div>
      </section>
    `
  );
}

/** The others that wait for the caller, most urgent first. A rematch of this one has a button of its own. */
const useOthersWaiting = (match) =>
  (useStore(waiting) ?? []).filter(({ id, rematch_of: last }) => id !== match.id && last !== match.id);

export function NextMatch({ match, kind }) {
  const others = useOthersWaiting(match);
  return (
    others.length > 0 &&
    html`
      <${Button} kind=${kind} icon="next" onClick=${() => go(`/matches/${others[0].id}`)}>
        Next match (${others.length})
      <//>
    `
  );
}

/** A notice's link may be opened in a browser where its player is not logged in. */
function LogInOffer({ match }) {
  const mayBeTheirs = match.seats.some((seat) => seat.account_id && seat.kind === "player");
  return (
    mayLogIn() &&
    mayBeTheirs &&
    html`
      <div class="prompt-controls">
        <${LinkButton} icon="person" href=${logInLink()}>Your match? Log in<//>
      </div>
    `
  );
}

/** Buttons for the prompt. The AI answers too soon for them to be of use. */
export function Onward({ match }) {
  const others = useOthersWaiting(match);
  const offer = useOffer(match);
  const { kind, status } = match.seats[match.to_act] ?? {};
  const atRest = hasEnded(match) || (!isMyTurn(match) && kind !== "ai" && status === "playing");
  if (!match.your_seats.length) return html`<${LogInOffer} match=${match} />`;
  if (!atRest || !(offer || others.length)) return null;
  return html`
    <div class="prompt-controls">
      ${offer && html`<${Button} icon="bell" onClick=${accept}>Notify me<//>`}
      <${NextMatch} match=${match} kind=${!hasEnded(match) && "primary"} />
    </div>
  `;
}
