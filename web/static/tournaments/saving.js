// Saving a tournament's standings and matches as files.

import { saveFrom } from "../client/download.js";
import { html } from "../html.js";
import { Button } from "../widgets/button.js";

export function SaveButtons({ tournament: { id }, invite, accountId }) {
  const standings = () => saveFrom(`standings-${id}.csv`, `/tournaments/${id}/standings`, { format: "csv", invite });
  const exports = () => saveFrom(`tournament-${id}.jsonl`, "/exports", { tournament: id, invite });
  return html`
    <div class="buttons">
      <${Button} icon="download" onClick=${standings}>Save the standings<//>
      ${accountId && html`<${Button} icon="download" onClick=${exports}>Save all exports<//>`}
    </div>
  `;
}
