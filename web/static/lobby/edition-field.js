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

/** What the caller calls a match's cards. Only whoever uploaded an edition has a name for it. */
export function useEditionName({ game, edition }) {
  const standard = edition.startsWith("standard-");
  const uploaded = useLoad((signal) => (standard ? [] : uploadedEditions(game, signal)), [edition]).value;
  return standard ? "Standard deck" : (uploaded?.find(({ id }) => id === edition)?.name ?? "An uploaded edition");
}

/** `[id, name]` pairs, of the caller's uploads and then of what they have played with. */
async function knownEditions(game, signal) {
  const [uploaded, played] = await Promise.all([uploadedEditions(game, signal), playedEditions(game, signal)]);
  const unnamed = (id, verb, at) => `The edition ${verb} ${relative(at)} (${id.slice(0, 4)})`;
  const isUnique = (name) => uploaded.filter((each) => each.name === name).length === 1;
  const nameOf = ({ id, name, created_at: at }) => {
    if (!name) return unnamed(id, "listed", at);
    return isUnique(name) ? name : `${name}, uploaded ${relative(at)} (${id.slice(0, 4)})`;
  };
  return [
    ...uploaded.map((each) => [each.id, nameOf(each)]),
    ...played.map(({ id, at }) => [id, unnamed(id, "played", at)]),
  ];
}

export function EditionField({ game, edition, onChoose, onUpload }) {
  const known = useLoad(
    async (signal) => ({ game, editions: await knownEditions(game, signal) }),
    [game, session.get()?.account.id],
  );
  const names = new Map([[STANDARD, "The standard deck"]]);
  const offer = (id, name) => names.has(id) || names.set(id, name);
  for (const [id, name] of known.value?.game === game ? known.value.editions : []) offer(id, name);
  offer(edition, "Your edition");

  return html`
    <div class="edition">
      <${Select} label="Cards" options=${[...names]} value=${edition} onChange=${onChoose} />
      <div class="buttons">
        <${FileButton} accept=".toml,.json" onFile=${(file) => onUpload(file).then(known.reload)}>Upload an edition<//>
        <${DialogButton} kind="quiet" icon="book" wide title="Your own edition" content=${() => html`<${EditionFormat} game=${game} />`}>
          How to write one
        <//>
      </div>
    </div>
  `;
}
