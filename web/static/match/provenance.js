// Whether a match was played here, and if not, who vouches for its names.

import { server } from "../client/server.js";
import { useStore } from "../hooks.js";
import { html } from "../html.js";

function vouching({ signed_by: key }, { name, signing_keys: own = [] }) {
  if (!key) return "It has no good signature, or a name has changed since, so its names prove nothing.";
  if (own.includes(key)) return `Signed by ${name}, where it was played, and unchanged since.`;
  return html`Signed by an unknown signer. Anyone can sign, so trust its names only if you know this key: <code>${key}</code>`;
}

export function Provenance({ match }) {
  const site = useStore(server);
  if (match.origin !== "import") return null;
  return html`
    <section class="side-box provenance" aria-label="Where this match is from">
      <p><b>Imported from a file.</b> ${vouching(match, site)}</p>
    </section>
  `;
}
