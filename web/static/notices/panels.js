import { html } from "../html.js";
import { Email } from "./email.js";
import { Recovery } from "./recovery.js";
import { Notices } from "./settings.js";
import { Webhooks } from "./webhooks.js";

/** The account page's part. */
export function NoticePanels({ account }) {
  return html`
    <${Notices} account=${account} />
    ${account.kind === "player" && html`<${Email} account=${account} /><${Recovery} account=${account} />`}
    <${Webhooks} />
  `;
}
