import { changeAccount, changePassword, deleteAccount, logOut, refreshAccount } from "../client/account.js";
import { session } from "../client/http.js";
import { useRefresh, useStore } from "../hooks.js";
import { html, useEffect, useState } from "../html.js";
import { BlockedAccounts } from "../people/person.js";
import { DownloadDataButton } from "../people/site.js";
import { NoticePanels } from "../notices/panels.js";
import { go, link } from "../router.js";
import { LinkButton } from "../widgets/button.js";
import { ConfirmButton, DialogButton } from "../widgets/dialog.js";
import { Check, Form } from "../widgets/form.js";
import { Page, Panel } from "../widgets/page.js";
import { showToast } from "../widgets/toast.js";
import { Bots } from "./bots.js";
import { logInLink } from "./returning.js";
import { LogIn, NameField, PasswordField, SignUpForm } from "./sign-in.js";
import { Tokens } from "./tokens.js";

const currentPassword = () => html`<${PasswordField} label="Current password" name="current_password" />`;

function Change({ title, onSave, children }) {
  function content(close) {
    async function save(values) {
      await onSave(values);
      close();
      showToast("Saved.");
    }
    return html`<${Form} submit="Save" onSubmit=${save}>${children}<//>`;
  }
  return html`<${DialogButton} title=${title} content=${content}>${title}<//>`;
}

function ChangePassword() {
  const [routine, setRoutine] = useState(false);
  return html`
    <${Change} title="Change password" onSave=${(values) => changePassword({ ...values, keep_tokens: routine })}>
      ${currentPassword()}
      <${PasswordField}
        label="New password"
        autocomplete="new-password"
        minlength="8"
        note="Your other logins will end."
      />
      <${Check}
        label="Keep my tokens: nobody else knew the old password"
        note="Otherwise your tokens, your bots' tokens, your webhooks, recovery code and e-mail address all go."
        checked=${routine}
        onChange=${setRoutine}
      />
    <//>
  `;
}

function Details({ account }) {
  const guest = account.kind === "guest";
  const warning = html`
    <p>You leave or resign your matches, and your name and bots are erased. This cannot be undone.</p>
    ${!guest && currentPassword()}
  `;
  return html`
    <${Panel} title="Account">
      <div class="buttons">
        <${Change} title="Change name" onSave=${changeAccount}>
          <${NameField} defaultValue=${account.username} autocomplete="username" />
        <//>
        ${!guest && html`<${ChangePassword} />`}
        <${DownloadDataButton} />
        <${ConfirmButton}
          title="Delete your account?"
          verb="Delete it"
          warning=${warning}
          onConfirm=${(values) => deleteAccount(values).then(() => go("/"))}
        >
          Delete account
        <//>
      </div>
    <//>
  `;
}

function LogOutButton() {
  async function leave() {
    const telling = logOut();
    go("/");
    if (!(await telling))
      showToast("You are logged out. The server will be told once it can be reached.", 8000);
  }
  return html`
    <${ConfirmButton}
      title="Log out?"
      verb="Log out"
      warning=${html`<p>Your matches go on, and this browser gets no more notices of them.</p>`}
      onConfirm=${leave}
    >
      Log out
    <//>
  `;
}

export function AccountPage() {
  const account = useStore(session)?.account;
  useEffect(() => {
    refreshAccount();
  }, []);
  useRefresh(refreshAccount);
  if (!account) return html`<${LogIn} />`;
  const guest = account.kind === "guest";
  return html`
    <${Page} title="Account" narrow>
      <div class="panel-head">
        <h1>${account.username}</h1>
        <div class="buttons">
          <${LinkButton} href=${link(`/players/${account.username}`)}>Profile<//>
          ${account.moderator && html`<${LinkButton} href="#/moderation">Moderation<//>`}
          ${guest ? html`<${LinkButton} href=${logInLink()}>Log in<//>` : html`<${LogOutButton} />`}
        </div>
      </div>
      ${
        guest &&
        html`
          <${Panel} title="Keep your matches">
            <p class="muted">
              You are a guest, known only to this browser. Sign up to play rated, change devices and run bots.
            </p>
            <${SignUpForm} />
          <//>
        `
      }
      <${NoticePanels} key=${`notices of ${account.id}`} account=${account} />
      <${Tokens} key=${account.id} />
      ${!guest && html`<${Bots} key=${`bots of ${account.id}`} />`}
      <${BlockedAccounts} key=${`blocks of ${account.id}`} />
      <${Details} account=${account} />
    <//>
  `;
}
