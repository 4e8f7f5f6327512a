// Choosing the cards for a new match: the standard deck, an earlier edition, or a new upload.

import { playedEditions, STANDARD, uploadedEditions } from "../client/editions.js";
import { session } from "../client/http.js";
import { useLoad } from "../hooks.js";
import { html } from "../html.js";
import { FileButton } from "../widgets/button.js";
import { DialogButton } from "../widgets/dialog.js";
import { Select } from "../widgets/form.js";
import { relative } from "../words.js";
import { EditionFormat } from "./edition-format.js";

export function EditionField({ game, edition, onChoose, onUpload }) {
  const played = useLoad(
    async (signal) => ({ game, editions: await playedEditions(game, signal) }),
    [game, session.get()?.account.id],
  ).value;
  const names = new Map([[STANDARD, "The standard deck"]]);
  const offer = (id, name) => names.has(id) || names.set(id, name);
  for (const { id, name } of uploadedEditions(game)) offer(id, name);
  for (const { id, at } of played?.game === game ? played.editions : [])
    offer(id, `The edition played ${relative(at)} (${id.slice(0, 4)})`);
  offer(edition, "Your edition");

  return html`
    <div class="edition">
      <${Select} label="Cards" options=${[...names]} value=${edition} onChange=${onChoose} />
      <div class="buttons">
        <${FileButton} accept=".toml,.json" onFile=${onUpload}>Upload an edition<//>
        <${DialogButton} kind="quiet" icon="book" wide title="Your own edition" content=${() => html`<${EditionFormat} game=${game} />`}>
          How to write one
        <//>
      </div>
    </div>
  `;
}
