// Playing the same people again.

import { get, post } from "../client/http.js";
import { invitesMe, refreshWaiting, waiting } from "../client/waiting.js";
import { useInterval, useLoad, useStore } from "../hooks.js";
import { html, useEffect } from "../html.js";
import { go } from "../router.js";
import { Button } from "../widgets/button.js";

const POLL_MS = 4000;

/** Offers a rematch of the match with this id, or accepts the offer that stands. */
export function RematchButton({ of, children }) {
  async function rematch() {
    const next = await post(`/matches/${of}/rematch`, {}, { tries: 3 });
    go(`/matches/${next.id}`);
  }
  return html`<${Button} kind="primary" onClick=${rematch}>${children}<//>`;
}

/** Under a result. An ended match has no stream, so it asks whether an offer has been made, or called off. */
export function Rematch({ feed, match }) {
  const id = match.rematch_id;
  const { value: offer, reload } = useLoad((signal) => id && get(`/matches/${id}`, {}, { signal }), [id]);
  const calledOff = offer?.id === id && offer?.status === "aborted";
  const stands = id && !calledOff;
  const hasRival = match.seats.some((seat, index) => seat.account_id && !match.your_seats.includes(index));
  const mayChange = hasRival && !(stands && offer?.started_at);
  const look = () => document.hidden || (stands ? reload() : feed.refresh());
  useInterval(look, mayChange ? POLL_MS : null, [stands]);
  // An offer is an invitation, of which a banner tells. Whichever learns of it first tells the other.
  const invitation = useStore(waiting)?.find((each) => each.rematch_of === match.id && invitesMe(each));
  useEffect(() => {
    if (invitation) feed.refresh();
    else reload();
  }, [invitation?.id]);
  useEffect(() => {
    if (id) refreshWaiting();
  }, [id, calledOff]);
  const verb = invitation ? "Accept the rematch" : stands ? "Go to the rematch" : "Rematch";
  return html`
    ${calledOff && html`<span class="muted" role="status">The rematch was called off.</span>`}
    <${RematchButton} of=${match.id}>${verb}<//>
  `;
}
