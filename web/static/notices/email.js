// An account's e-mail address, and the pages that the links in mails open.

import { GuestWarning } from "../account/guests.js";
import { NameField, PasswordField } from "../account/sign-in.js";
import { changeAccount, logIn, refreshAccount } from "../client/account.js";
import { get, post, session } from "../client/http.js";
import { server } from "../client/server.js";
import { useStore } from "../hooks.js";
import { html, useState } from "../html.js";
import { go } from "../router.js";
import { ConfirmButton, DialogButton } from "../widgets/dialog.js";
import { Check, Field, Form } from "../widgets/form.js";
import { Page, Panel } from "../widgets/page.js";
import { showToast } from "../widgets/toast.js";
import { useSetting } from "./settings.js";

export const canMail = (site) => site.notice_channels?.includes("email");

export const EmailField = (attributes) =>
  html`<${Field} label="E-mail address" name="email" type="email" required autocomplete="email" ...${attributes} />`;

export const CodeField = (attributes) =>
  html`<${Field} label="Code" name="code" required autocomplete="one-time-code" autocapitalize="off" spellcheck=${false} ...${attributes} />`;

export const CurrentPassword = () =>
  html`<${PasswordField} label="Current password" name="current_password" />`;

async function verify({ code }) {
  await post("/me/email/verify", { code }).catch(async (problem) => {
    // The code was spent by a try whose answer was lost, or in another browser.
    if (problem.reason !== "wrong_email_code" || !(await get("/me")).email_verified) throw problem;
  });
  await refreshAccount();
  showToast("Your address is confirmed.");
}

function SetAddress({ email, children }) {
  function content(close) {
    async function save(values) {
      await changeAccount(values);
      close();
    }
    return html`
      <${Form} submit="Send a code" onSubmit=${save}><${EmailField} defaultValue=${email} /><${CurrentPassword} /><//>
    `;
  }
  return html`<${DialogButton} title="Your e-mail address" content=${content}>${children}<//>`;
}

function Address({ account }) {
  const { email, email_verified: verified } = account;
  const [byMail, setByMail] = useSetting(account, "email_notices");
  const forget = (values) => changeAccount({ ...values, email: null });
  if (!email) {
    return html`
      <p class="muted">An address can bring you notices, and a new password. Nobody else sees it.</p>
      <div class="buttons"><${SetAddress}>Add an address<//></div>
    `;
  }
  return html`
    <ul class="rows">
      <li><b>${email}</b><span class="tag">${verified ? "confirmed" : "not confirmed"}</span></li>
    </ul>
    ${
      verified
        ? html`<${Check} label="Mail me my notices" note="Several at once are one mail." checked=${byMail} onChange=${setByMail} />`
        : html`
          <${Form} submit="Confirm" onSubmit=${verify}>
            <${CodeField} note="Open the link in the mail to this address, or enter its code here." />
          <//>
        `
    }
    <div class="buttons">
      <${SetAddress} email=${email}>${verified ? "Change address" : "Change or send again"}<//>
      <${ConfirmButton}
        title="Remove your address?"
        verb="Remove"
        warning=${html`<p>It will bring you no more notices, and no new password.</p><${CurrentPassword} />`}
        onConfirm=${forget}
      >
        Remove address
      <//>
    </div>
  `;
}

export function Email({ account }) {
  const usable = canMail(useStore(server)) || account.email;
  return html`
    <${Panel} title="E-mail">
      ${usable ? html`<${Address} account=${account} />` : html`<p class="muted">This server sends no mail.</p>`}
    <//>
  `;
}

/** A mail is often opened in a browser that is not logged in, so this page can do that too. */
export function VerifyPage({ query: { username, code } }) {
  const known = useStore(session)?.account.username === username;
  async function confirm(credentials) {
    if (!known) await logIn(credentials);
    await verify({ code });
    go("/account");
  }
  return html`
    <${Page} title="Confirm your address" narrow>
      <section class="panel">
        <h1>Confirm your address</h1>
        <p class="muted">${known ? `It will be used for the account ${username}.` : "Log in to confirm it."}</p>
        ${!known && html`<${GuestWarning} />`}
        <${Form} submit="Confirm" onSubmit=${confirm}>
          ${!known && html`<${NameField} defaultValue=${username} autocomplete="username" /><${PasswordField} />`}
        <//>
      </section>
    <//>
  `;
}

export function UnsubscribePage({ query }) {
  const [done, setDone] = useState(false);
  async function stop() {
    await post(`/unsubscribe/${encodeURIComponent(query.code || "-")}`);
    await refreshAccount();
    setDone(true);
  }
  return html`
    <${Page} title="Notices by mail" narrow>
      <section class="panel">
        <h1>Notices by mail</h1>
        ${
          done
            ? html`<p role="status">They have stopped. Your <a href="#/account">account page</a> can turn them on again.</p>`
            : html`
              <${Form} submit="Stop these mails" onSubmit=${stop}>
                <p class="muted">Your address can still bring you a new password.</p>
              <//>
            `
        }
      </section>
    <//>
  `;
}
