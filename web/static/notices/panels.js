import { html } from "../html.js";
import { Email } from "./email.js";
import { Recovery } from "./recovery.js";
import { Notices } from "./settings.js";
import { Webhooks } from "./webhooks.js";

/** The account page's part. A login that an earlier release stored lacks these settings until it is refreshed. */
export function NoticePanels({ account }) {
  if (!account.notices) return null;
  return html`
    <${Notices} account=${account} />
    ${account.kind === "player" && html`<${Email} account=${account} /><${Recovery} account=${account} />`}
    <${Webhooks} />
  `;
}
