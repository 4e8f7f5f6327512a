// What the organizer may do.

import { patch, post } from "../client/http.js";
import { html } from "../html.js";
import { Button } from "../widgets/button.js";
import { ConfirmButton, DialogButton } from "../widgets/dialog.js";
import { Field, Form } from "../widgets/form.js";
import { counted } from "../words.js";
import { SettingsForm } from "./settings-form.js";

export const command = (tournament, verb, body) =>
  post(`/tournaments/${tournament.id}/${verb}`, body, { tries: 3 });

function EditButton({ tournament }) {
  const form = (close) => html`
    <${SettingsForm}
      tournament=${tournament}
      submit="Save"
      onSubmit=${(settings) => patch(`/tournaments/${tournament.id}`, settings).then(close)}
    />
  `;
  return html`<${DialogButton} title="Edit the tournament" content=${form}>Edit<//>`;
}

/** Before the start, one who is out is in no list, so they are named. */
function ReadmitByName({ tournament }) {
  const form = (close) => html`
    <${Form} submit="Take back" onSubmit=${(body) => command(tournament, "readmit", body).then(close)}>
      <${Field} label="Name" name="username" required autocomplete="off" autocapitalize="off" />
    <//>
  `;
  return html`<${DialogButton} title="Take back one who left or was removed" content=${form}>Take one back<//>`;
}

export function Organizing({ tournament }) {
  const { entrant_count, seats, status, next_round: round } = tournament;
  return html`
    <div class="buttons">
      ${
        status === "open" &&
        html`
          <${ConfirmButton}
            icon="play"
            disabled=${entrant_count < seats}
            title="Start the tournament?"
            verb="Start"
            warning=${html`<p>The clocks start for ${counted(entrant_count, "entrant")}, and no more can enter.</p>`}
            onConfirm=${() => command(tournament, "start")}
          >
            Start now
          <//>
        `
      }
      ${
        round &&
        html`
          <${Button} kind="primary" icon="play" onClick=${() => command(tournament, "next-round", { round })}>
            Start round ${round}
          <//>
        `
      }
      <${EditButton} key="edit" tournament=${tournament} />
      ${status === "open" && html`<${ReadmitByName} tournament=${tournament} />`}
      <${ConfirmButton}
        key="cancel"
        title="Cancel this tournament?"
        verb="Cancel it"
        warning=${html`<p>Matches under way are played out, and no more are started.</p>`}
        onConfirm=${() => command(tournament, "cancel")}
      >
        Cancel the tournament
      <//>
    </div>
    ${status === "open" && entrant_count < seats && html`<p class="muted">It needs ${seats} entrants to start.</p>`}
  `;
}

export function RemoveButton({ tournament, entrant }) {
  const warning =
    tournament.status === "open"
      ? "They cannot enter again, unless you take them back."
      : "They lose any match under way and all the rest, and rank below all others, unless you take them back.";
  return html`
    <${ConfirmButton}
      kind="quiet"
      icon="close"
      aria-label=${`Remove ${entrant.name}`}
      title=${`Remove ${entrant.name}?`}
      verb="Remove"
      warning=${html`<p>${warning}</p>`}
      onConfirm=${() => command(tournament, "remove", { username: entrant.id })}
    />
  `;
}

export function ReadmitButton({ tournament, entrant }) {
  return html`
    <${ConfirmButton}
      kind="quiet"
      aria-label=${`Take back ${entrant.name}`}
      title=${`Take back ${entrant.name}?`}
      verb="Take back"
      warning=${html`<p>They play the matches that are still to be drawn or started, and one may start at once.</p>`}
      onConfirm=${() => command(tournament, "readmit", { username: entrant.id })}
    >
      Take back
    <//>
  `;
}
