// The screen that live play and replay share: a bar of tools, a game's board, and the log.

import { GAMES } from "../games/catalog.js";
import { PointerSettings } from "../games/pointers.js";
import { useStore } from "../hooks.js";
import { classes, html, useLayoutEffect, useState } from "../html.js";
import { Company } from "../people/person.js";
import { SoundCheck } from "../notices/sound.js";
import { pace, PACES } from "../preferences.js";
import { Icon } from "../widgets/art.js";
import { DialogButton } from "../widgets/dialog.js";
import { Choice } from "../widgets/form.js";
import { Brand, ThemeChoice } from "../widgets/page.js";
import { SAME_PIECE_MS, TableContext } from "./context.js";
import { Log } from "./log.js";
import { retold } from "./narration.js";
import { Provenance } from "./provenance.js";
import { Rules } from "./rules.js";
import { Terms } from "./terms.js";

function Settings({ match }) {
  return html`
    <div class="form">
      <${Choice}
        label="Speed of the others' moves"
        options=${PACES}
        value=${useStore(pace)}
        onChange=${pace.set}
      />
      <${ThemeChoice} />
      <${Company} match=${match} />
      <${SoundCheck} />
      <${PointerSettings} />
      <${Terms} match=${match} />
    </div>
  `;
}

const PlainScoreline = () => html`<b>Players and log</b>`;

/** `banner` goes under the bar, and `aside` above the log. A small screen shows the board or the side. */
export function Table({ table, busy, tools, banner, aside }) {
  const { name, Board, Standing, Scoreline = PlainScoreline } = GAMES[table.match.game];
  const [sideOpen, setSideOpen] = useState(false);
  const toggleSide = () => setSideOpen(!sideOpen);
  const asked = table.legal.length > 0 && (table.notice ? "hint" : table.version);
  useLayoutEffect(() => {
    if (asked) setSideOpen(false);
  }, [asked]);
  return html`
    <${TableContext.Provider} value=${{ ...table, events: retold(table) }}>
      <div
        class=${classes("table", table.match.game, sideOpen && "side-open")}
        data-version=${table.version}
        aria-busy=${busy}
      >
        <header class="table-bar">
          <${Brand} />
          <h1>${name}${table.match.origin === "import" && html` <span class="tag">Imported</span>`}</h1>
          <div class="tools">
            ${tools}
            <${DialogButton}
              kind="tool"
              icon="book"
              title=${`How to play ${name}`}
              wide
              content=${() => html`<${Rules} />`}
            >
              Rules
            <//>
            <${DialogButton}
              kind="tool"
              icon="sliders"
              title="Settings"
              content=${() => html`<${Settings} match=${table.match} />`}
            >
              Settings
            <//>
          </div>
        </header>
        ${banner}
        <button type="button" class="scoreline" aria-expanded=${sideOpen} onClick=${toggleSide}>
          <${Scoreline} />
          <span class="unseen">Standing and log</span>
          <${Icon} name="next" />
        </button>
        <main class="board" data-repeat-after=${SAME_PIECE_MS}><${Board} /></main>
        <aside class="side" aria-label="Standing and log">
          <${Provenance} match=${table.match} />
          <${Standing} />
          ${aside}
          <${Log} />
        </aside>
      </div>
    <//>
  `;
}
