import { server } from "../client/server.js";
import { useStore } from "../hooks.js";
import { html } from "../html.js";

/** How to reach the site's operator, as a link if it is an address of either kind. */
export function Contact() {
  const { contact } = useStore(server);
  if (!contact) return null;
  if (/^(https?:\/\/|mailto:)\S+$/.test(contact))
    return html`<a href=${contact}>${contact.replace("mailto:", "")}</a>`;
  return /^[^\s@:]+@\S+$/.test(contact)
    ? html`<a href=${`mailto:${contact}`}>${contact}</a>`
    : html`<span>${contact}</span>`;
}
