// What a moderator can do. Each asks first, and takes a reason for the log.

import { create } from "../client/http.js";
import { html } from "../html.js";
import { createStore } from "../store.js";
import { ConfirmButton } from "../widgets/dialog.js";
import { Field } from "../widgets/form.js";
import { showToast } from "../widgets/toast.js";

/** The last action taken in this tab. Lists are read again when it changes. */
export const lastAction = createStore(null);

const ACTIONS = {
  ban: [
    "Ban",
    "They and their bots are shut out, and their names hidden. Their tables and invitations are called off, and " +
      "they are removed from their tournaments. Lifting the ban brings none of those back.",
  ],
  lift_ban: [
    "Lift the ban",
    "They and their bots can come back. They stay out of a tournament until its organizer takes them back.",
  ],
  rename: ["Take the name away", "They get a made-up name, and nobody can have this one again."],
  remove_message: ["Remove the message", "It goes from the table. The report keeps its copy."],
  abort_match: ["Abort the match", "It ends without a result, and cannot be taken up again."],
  void_results: [
    "Void results",
    "Their ratings start afresh, everybody gets back the points lost to them, and they are disqualified from " +
      "every tournament that they have played in. This cannot be undone.",
  ],
  close_report: ["Close the report", "It moves to the closed reports."],
};

const NOTES = { close_report: "For the log.", ban: "For the log. They are shown it at once." };

/** `about` is a name, for the dialog's title. */
export function ActionButton({ type, target, about }) {
  const [verb, effect] = ACTIONS[type];

  async function take({ reason }) {
    lastAction.set(await create("/moderation/actions", { type, target, reason }));
    const { detail } = lastAction.get();
    showToast(type !== "remove_message" && detail ? detail : "Done.");
  }

  const note = NOTES[type] ?? "For the log. Whom it concerns can read it in their data.";
  const warning = html`
    <p>${effect}</p>
    <${Field} label="Reason" name="reason" maxlength="2000" autocomplete="off" note=${note} />
  `;
  return html`
    <${ConfirmButton} title=${`${verb}: ${about}`} verb=${verb} warning=${warning} onConfirm=${take}>${verb}<//>
  `;
}

export const nameOf = (account) => account?.username ?? "Deleted player";

export function AccountActions({ account, rated = true }) {
  const button = (type) =>
    html`<${ActionButton} key=${type} type=${type} target=${account.id} about=${nameOf(account)} />`;
  const present = account.username !== null;
  return [
    present && button(account.suspended ? "lift_ban" : "ban"),
    present && button("rename"),
    rated && button("void_results"),
  ];
}
