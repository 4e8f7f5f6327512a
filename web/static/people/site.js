// The club that runs this site: how to reach it, how to get in, and what it stores.

import { linkedCode, logInLink, signUpLink } from "../account/returning.js";
import { admission, signUp } from "../client/account.js";
import { download } from "../client/download.js";
import { get, session } from "../client/http.js";
import { server } from "../client/server.js";
import { useStore } from "../hooks.js";
import { html } from "../html.js";
import { Button, LinkButton } from "../widgets/button.js";
import { Contact } from "../widgets/contact.js";
import { Dialog } from "../widgets/dialog.js";
import { Field, Form } from "../widgets/form.js";
import { Markdown } from "../widgets/markdown.js";
import { Page, Panel } from "../widgets/page.js";

export function CodeField() {
  return html`
    <${Field}
      label="Sign-up code"
      name="code"
      required
      defaultValue=${linkedCode.get()}
      autocomplete="off"
      autocapitalize="off"
      spellcheck=${false}
      note="Whoever runs this site can give it to you."
    />
  `;
}

export function ClosedNotice() {
  const { name, contact } = useStore(server);
  return html`
    <p>${name} is for its members. Whoever runs it can make you an account${contact ? ": " : "."}<${Contact} /></p>
  `;
}

/** Stands between a visitor and their first match, unless sign-up is open. */
export function AdmissionDialog() {
  const waiting = useStore(admission);
  const closed = useStore(server).sign_up === "closed";
  if (!waiting) return null;
  const giveUp = () => waiting.reject(new Error("You need an account to play here."));
  return html`
    <${Dialog} title=${closed ? "Members only" : "Do you have the code?"} onClose=${giveUp}>
      ${
        closed
          ? html`<${ClosedNotice} />`
          : html`
            <${Form} submit="Play as a guest" onSubmit=${(values) => signUp(values).then(waiting.resolve)}>
              <${CodeField} />
            <//>
          `
      }
      ${!closed && html`<p>Want a name of your own? <a href=${signUpLink()} onClick=${giveUp}>Sign up</a></p>`}
      <p>Have an account? <a href=${logInLink()} onClick=${giveUp}>Log in</a></p>
    <//>
  `;
}

export function DownloadDataButton() {
  const save = async () => download("my-data.json", await get("/me/data"), 2);
  return html`<${Button} icon="download" onClick=${save}>Download my data<//>`;
}

export function Privacy() {
  const { name, contact, privacy_text: text, privacy_url: url } = useStore(server);
  return html`
    <${Page} title="Privacy" narrow>
      <h1>Privacy</h1>
      ${
        (text || url || contact) &&
        html`
          <${Panel} title=${`From ${name}`}>
            ${text && html`<${Markdown} text=${text} />`}
            ${url && html`<p><a href=${url} rel="noopener noreferrer">Read the privacy notice</a></p>`}
            ${contact && html`<p>Questions go to <${Contact} /></p>`}
          <//>
        `
      }
      <${Panel} title="What this site stores">
        <div class="prose">
          <p>
            ${"Your name and former names, your password in a form that cannot be read back, your logins, bots, "}
            ${"matches and ratings, what you say at a table, whom you block or report, and wherever you have asked "}
            for notices to be sent. Your network address is counted for about a day at most, to limit requests.
          </p>
          <p>
            ${"Anybody can see your name, ratings and public matches. Only those at your table read your messages, "}
            unless one of them reports a message to the moderators. Whoever runs the site can read its database.
          </p>
          <p>There are no cookies and no trackers. Your login and settings are kept in this browser.</p>
          <p>
            ${"Deleting your account erases your names, messages and addresses. Your matches stay for the other "}
            players, without your name.
          </p>
        </div>
        ${
          useStore(session) &&
          html`<div class="buttons"><${DownloadDataButton} /><${LinkButton} href="#/account">Your account<//></div>`
        }
      <//>
    <//>
  `;
}
