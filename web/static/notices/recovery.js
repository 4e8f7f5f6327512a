// A forgotten password: the code that is kept for it, and the pages that replace it.

import { GuestWarning } from "../account/guests.js";
import { goBack, wayIn } from "../account/returning.js";
import { hideSecret, Secrets, showSecret } from "../account/secret.js";
import { NameField, PasswordField } from "../account/sign-in.js";
import { recover, refreshAccount } from "../client/account.js";
import { post } from "../client/http.js";
import { server } from "../client/server.js";
import { useStore } from "../hooks.js";
import { html, useState } from "../html.js";
import { LinkButton } from "../widgets/button.js";
import { DialogButton } from "../widgets/dialog.js";
import { Form } from "../widgets/form.js";
import { Page, Panel } from "../widgets/page.js";
import { showToast } from "../widgets/toast.js";
import { canMail, CodeField, CurrentPassword, EmailField } from "./email.js";

function NewCode({ replaces, close }) {
  async function make(values) {
    const { code } = await post("/me/recovery-code", values);
    const use = "With your name, it sets a new password once.";
    close();
    showSecret("recovery", "code", { title: "Your recovery code", label: "Your code", value: code, use });
    await refreshAccount();
  }
  return html`
    <${Form} submit="Make the code" onSubmit=${make}>
      ${replaces && html`<p>The code that you have will stop working.</p>`}
      <${CurrentPassword} />
    <//>
  `;
}

export function Recovery({ account: { has_recovery_code: has, email_verified: byMail } }) {
  const ways = [has && "your recovery code", byMail && "a mail to your address"].filter(Boolean);
  return html`
    <${Panel} title="If you forget your password">
      <p class="muted">
        ${ways.length ? `You can get back in with ${ways.join(", or ")}.` : "Only this server's operator could let you back in. A recovery code lets you do it yourself."}
      </p>
      <div class="buttons">
        <${DialogButton} title="Recovery code" content=${(close) => html`<${NewCode} replaces=${has} close=${close} />`}>
          ${has ? "Replace the recovery code" : "Make a recovery code"}
        <//>
      </div>
      <${Secrets} panel="recovery" />
    <//>
  `;
}

function ByMail() {
  const [asked, setAsked] = useState(null);
  async function ask(values) {
    await post("/recovery-mails", values);
    setAsked(values.email);
  }
  if (asked) {
    return html`
      <p role="status">If an account has confirmed <b>${asked}</b>, a link is on its way there. It lasts an hour.</p>
    `;
  }
  return html`<${Form} submit="Mail me a link" onSubmit=${ask}><${EmailField} /><//>`;
}

export function ForgotPage() {
  const noMail = html`<p class="muted">This server sends no mail. If you kept no recovery code, ask its operator.</p>`;
  return html`
    <${Page} title="Forgot your password?" narrow>
      <section class="panel">
        <h1>Forgot your password?</h1>
        ${canMail(useStore(server)) ? html`<${ByMail} />` : noMail}
        <div class="buttons"><${LinkButton} href=${wayIn("/recover")}>I have a code<//></div>
      </section>
    <//>
  `;
}

export function RecoverPage({ query }) {
  async function setPassword(values) {
    await recover(values);
    hideSecret("recovery", "code");
    showToast("Your password is changed, and the code is used up.");
    goBack("/account");
  }
  return html`
    <${Page} title="A new password" narrow>
      <section class="panel">
        <h1>A new password</h1>
        <${GuestWarning} />
        <${Form} submit="Set the password" onSubmit=${setPassword}>
          <${NameField} defaultValue=${query.username} autocomplete="username" />
          <${CodeField} defaultValue=${query.code} note="Your recovery code, or the one in the mail." />
          <${PasswordField} label="New password" autocomplete="new-password" minlength="8" note="Your other logins, tokens and webhooks will end, and your bots will need new tokens." />
        <//>
      </section>
    <//>
  `;
}
