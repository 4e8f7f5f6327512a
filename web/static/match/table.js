// The screen that live play and replay share: a bar of tools, a game's board, and the log.

import { GAMES } from "../games/catalog.js";
import { useStore } from "../hooks.js";
import { html, useRef } from "../html.js";
import { Company } from "../people/person.js";
import { SoundCheck } from "../notices/sound.js";
import { pace, PACES } from "../preferences.js";
import { DialogButton } from "../widgets/dialog.js";
import { Choice } from "../widgets/form.js";
import { Brand, ThemeChoice } from "../widgets/page.js";
import { TableContext } from "./context.js";
import { Log } from "./log.js";
import { Provenance } from "./provenance.js";
import { Rules } from "./rules.js";
import { Terms } from "./terms.js";

const DOUBLE_TAP_MS = 350;

/**
 * The server can answer between the two halves of a double tap, and the second half would then
 * play whatever had come to lie under the finger. So it is dropped if the first half made a move.
 */
function useSingleTaps(act) {
  const last = useRef({ at: 0, moved: false });
  return {
    act(action) {
      last.current.moved = true;
      act(action);
    },
    onClickCapture(event) {
      // Not every browser counts taps in `detail` as it counts clicks.
      const quickTap = event.pointerType === "touch" && event.timeStamp - last.current.at < DOUBLE_TAP_MS;
      if (last.current.moved && (event.detail > 1 || quickTap)) event.stopPropagation();
      else last.current = { at: event.timeStamp, moved: false };
    },
  };
}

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
      <${Terms} match=${match} />
    </div>
  `;
}

/** `banner` goes under the bar, and `aside` above the log. */
export function Table({ table, busy, tools, banner, aside }) {
  const { name, Board, Standing } = GAMES[table.match.game];
  const { act, onClickCapture } = useSingleTaps(table.act);
  return html`
    <${TableContext.Provider} value=${{ ...table, act }}>
      <div class=${`table ${table.match.game}`} data-version=${table.version} aria-busy=${busy}>
        <header class="table-bar">
          <${Brand} />
          <h1>${name}</h1>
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
        <main class="board" onClickCapture=${onClickCapture}><${Board} /></main>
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
