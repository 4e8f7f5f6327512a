// Blocking and reporting somebody, from wherever they are met.

import { useOwnList } from "../account/own-list.js";
import { block, unblock } from "../client/blocks.js";
import { create, get, session } from "../client/http.js";
import { useLoad, useStore } from "../hooks.js";
import { html, useState } from "../html.js";
import { SeatMark, seatName } from "../match/seat.js";
import { link } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { ConfirmButton, DialogButton } from "../widgets/dialog.js";
import { Field, Form, Select } from "../widgets/form.js";
import { Loaded, Panel } from "../widgets/page.js";
import { showToast } from "../widgets/toast.js";
import { relative } from "../words.js";

export const REASONS = [
  ["abuse", "Abuse or harassment"],
  ["name", "An offensive name"],
  ["cheating", "Cheating"],
  ["spam", "Spam"],
  ["other", "Something else"],
];

function Blocking({ id, name, close }) {
  async function change(step, done) {
    await step(id);
    close();
    showToast(`${name} is ${done}.`);
  }

  const offer = (blocks) =>
    blocks.some((each) => each.account_id === id)
      ? html`
        <${Form} submit="Unblock" kind="plain" onSubmit=${() => change(unblock, "no longer blocked")}>
          <p class="muted">You have blocked them.</p>
        <//>
      `
      : html`
        <${Form} submit="Block" kind="plain" onSubmit=${() => change(block, "blocked")}>
          <p class="muted">
            ${"They and their bots cannot invite you, join your tables, be paired with you or be heard by you. "}
            Invitations between you are called off. They are not told.
          </p>
        <//>
      `;
  return html`<${Loaded} from=${useOwnList("/blocks")}>${offer}<//>`;
}

function Reporting({ id, matchId, message, close }) {
  const [reason, setReason] = useState("abuse");

  async function send({ text }) {
    await create("/reports", {
      username: id,
      reason,
      text,
      match_id: matchId,
      message_id: message?.id,
    });
    close();
    showToast("Your report has gone to the moderators.");
  }

  const evidence = message ? "this message" : matchId ? "this match" : "their name";
  return html`
    <${Form} submit="Send the report" onSubmit=${send}>
      ${message && html`<blockquote class="quoted" dir="auto">${message.text}</blockquote>`}
      <${Select} label="What is wrong" options=${REASONS} value=${reason} onChange=${setReason} />
      <${Field}
        label="What happened"
        name="text"
        maxlength="2000"
        autocomplete="off"
        note=${`Optional. The moderators are shown ${evidence}, and who reported it.`}
      />
    <//>
  `;
}

/** A bare icon unless it has children. A visitor has no account to block with, and so gets none. */
export function PersonButton({ id, name, matchId, message, children }) {
  const me = useStore(session)?.account.id;
  if (!me || !id || id === me) return null;
  // Reporting comes first, since a block hides the message that one might have reported.
  const content = (close) => html`
    <h3>Report</h3>
    <${Reporting} id=${id} matchId=${matchId} message=${message} close=${close} />
    <h3 class="parted">Block</h3>
    <${Blocking} id=${id} name=${name} close=${close} />
  `;
  const bare = { kind: "quiet", icon: "more", "aria-label": `Block or report ${name}` };
  return html`<${DialogButton} title=${name} content=${content} ...${children ? { children } : bare} />`;
}

/** For whoever made a match, who need have no seat in it. */
export function HostButton({ match }) {
  const { value: host } = useLoad(
    (signal) => get(`/players/${match.creator_id}`, {}, { signal }),
    [match.creator_id],
  );
  return (
    host && html`<${PersonButton} id=${host.id} name=${host.username} matchId=${match.id}>Block or report<//>`
  );
}

/** The other accounts at a table. An imported match has names, but no accounts. */
export function Company({ match }) {
  const others = [...match.seats.entries()].filter(
    ([n, seat]) => seat.account_id && !match.your_seats.includes(n),
  );
  if (!others.length || match.origin === "import") return null;
  return html`
    <ul class="rows company" aria-label="Players">
      ${others.map(
        ([seat, { account_id: id, name }]) => html`
          <li>
            <span class="seat-label"><${SeatMark} seat=${seat} /><b>${seatName(match, seat)}</b></span>
            <div class="buttons">
              <${LinkButton} kind="quiet" href=${link(`/players/${id}`)}>Profile<//>
              <${PersonButton} id=${id} name=${name} matchId=${match.id} />
            </div>
          </li>
        `,
      )}
    </ul>
  `;
}

export function BlockedAccounts() {
  const row = ({ account_id: id, username, created_at: since }) => html`
    <li key=${id}>
      <span><b>${username}</b><small>Blocked ${relative(since)}</small></span>
      <${ConfirmButton}
        aria-label=${`Unblock ${username}`}
        title=${`Unblock ${username}?`}
        verb="Unblock"
        warning=${html`<p>They can invite you, sit with you and be heard by you again.</p>`}
        onConfirm=${() => unblock(id)}
      >
        Unblock
      <//>
    </li>
  `;
  const rows = (blocks) =>
    blocks.length
      ? html`<ul class="rows">${blocks.map(row)}</ul>`
      : html`<p class="muted">Nobody. You can block somebody from their profile, seat or message.</p>`;
  return html`<${Panel} title="Blocked"><${Loaded} from=${useOwnList("/blocks")}>${rows}<//><//>`;
}
