import { logIn, signUp } from "../client/account.js";
import { session } from "../client/http.js";
import { server } from "../client/server.js";
import { useStore } from "../hooks.js";
import { html } from "../html.js";
import { ClosedNotice, CodeField } from "../people/site.js";
import { Field, Form } from "../widgets/form.js";
import { Page } from "../widgets/page.js";
import { GuestWarning } from "./guests.js";
import { goBack, logInLink, signUpLink, wayIn } from "./returning.js";

const isGuest = () => session.get()?.account.kind === "guest";

export function NameField(attributes) {
  return html`
    <${Field} label="Name" name="username" required autocapitalize="off" spellcheck=${false} ...${attributes} />
  `;
}

export function PasswordField(attributes) {
  return html`
    <${Field}
      label="Password"
      name="password"
      type="password"
      required
      autocomplete="current-password"
      ...${attributes}
    />
  `;
}

export function SignUpForm() {
  const { sign_up: mode } = useStore(server);
  // A guest is in already.
  if (mode === "closed" && !isGuest()) return html`<${ClosedNotice} />`;
  return html`
    <${Form} submit="Sign up" onSubmit=${(values) => signUp(values).then(() => goBack())}>
      <${NameField} autocomplete="username" note="2 to 32 letters, digits, hyphens or underscores." />
      <${PasswordField} autocomplete="new-password" minlength="8" note="At least 8 characters." />
      ${mode === "code" && !isGuest() && html`<${CodeField} />`}
    <//>
  `;
}

export function SignUp() {
  return html`
    <${Page} title="Sign up" narrow>
      <section class="panel">
        <h1>Sign up</h1>
        <p class="muted">
          An account lets you play rated, change devices and run bots.${isGuest() && " Your matches come with you."}
        </p>
        <${SignUpForm} />
        <p>Have an account? <a href=${logInLink()}>Log in</a></p>
      </section>
    <//>
  `;
}

export function LogIn() {
  return html`
    <${Page} title="Log in" narrow>
      <section class="panel">
        <h1>Log in</h1>
        <${GuestWarning} />
        <${Form} submit="Log in" onSubmit=${(values) => logIn(values).then(() => goBack())}>
          <${NameField} autocomplete="username" />
          <${PasswordField} />
        <//>
        <p>New here? <a href=${signUpLink()}>Sign up</a></p>
        <p><a href=${wayIn("/forgot")}>Forgot your password?</a></p>
      </section>
    <//>
  `;
}
