import { logInLink, signUpLink } from "../account/returning.js";
import { create, session } from "../client/http.js";
import { useStore } from "../hooks.js";
import { html } from "../html.js";
import { go } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { Page } from "../widgets/page.js";
import { SettingsForm } from "./settings-form.js";

const organize = async (settings) => go(`/tournaments/${(await create("/tournaments", settings)).id}`);

export function NewTournament() {
  const kind = useStore(session)?.account.kind;
  const signUp = html`
    <p>An organizer needs an account with a name.</p>
    <div class="buttons">
      <${LinkButton} kind="primary" href=${signUpLink()}>Sign up<//>
      <${LinkButton} href=${logInLink()}>Log in<//>
    </div>
  `;
  return html`
    <${Page} title="New tournament" narrow>
      <section class="panel">
        <h1>New tournament</h1>
        ${kind && kind !== "guest" ? html`<${SettingsForm} submit="Create the tournament" onSubmit=${organize} />` : signUp}
      </section>
    <//>
  `;
}
