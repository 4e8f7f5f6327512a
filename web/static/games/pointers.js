// A first match teaches itself: a line above the prompt, shown once, when its subject first matters.

import { useStore } from "../hooks.js";
import { html, useLayoutEffect, useState } from "../html.js";
import { useTable } from "../match/context.js";
import { persistentStore } from "../store.js";
import { Icon } from "../widgets/art.js";
import { Button } from "../widgets/button.js";
import { Check } from "../widgets/form.js";
import { showToast } from "../widgets/toast.js";

const wanted = persistentStore("tatami.pointers", true);
const seen = persistentStore("tatami.pointers-seen", []);

/**
 * Shows the first pointer that is due and has not been seen, until it is dismissed or a move is made.
 * `when` is asked only while the player has a decision to make, and `at` selects what is outlined.
 * @param {{from: Record<string, {when: (table: object) => boolean, at?: string, text: string}>}} props
 */
export function Pointer({ from: pointers }) {
  const table = useTable();
  const { match, version, legal } = table;
  const [dismissedAt, dismissAt] = useState(null);
  const known = useStore(seen);
  const asking = useStore(wanted) && legal.length > 0 && !table.notice && dismissedAt !== version;
  const [id, pointer] =
    Object.entries(pointers)
      .map(([name, each]) => [`${match.game}/${name}`, each])
      .find(([name, { when }]) => asking && !known.includes(name) && when(table)) ?? [];

  useLayoutEffect(() => {
    if (!pointer) return undefined;
    const subjects = pointer.at ? document.querySelectorAll(pointer.at) : [];
    for (const subject of subjects) subject.toggleAttribute("data-pointed", true);
    return () => {
      for (const subject of subjects) subject.toggleAttribute("data-pointed", false);
      if (!seen.get().includes(id)) seen.set([...seen.get(), id]);
    };
  }, [id, version]);

  function turnOff() {
    wanted.set(false);
    showToast("Pointers are off. Settings brings them back.");
  }

  return html`
    <div class="pointer-place" aria-live="polite">
      ${
        pointer &&
        html`
          <div class="pointer" role="note" aria-label="Pointer">
            <${Icon} name="hint" />
            <p>${pointer.text}</p>
            <div class="buttons">
              <${Button} kind="quiet" onClick=${turnOff}>No more pointers<//>
              <${Button} kind="quiet" icon="check" onClick=${() => dismissAt(version)}>Got it<//>
            </div>
          </div>
        `
      }
    </div>
  `;
}

export function PointerSettings() {
  const on = useStore(wanted);
  const anySeen = useStore(seen).length > 0;

  function startAgain() {
    seen.set([]);
    wanted.set(true);
  }

  return html`
    <${Check}
      label="Show pointers for new players"
      note="Each appears once, when its subject first matters."
      checked=${on}
      onChange=${wanted.set}
    />
    ${anySeen && html`<${Button} icon="hint" onClick=${startAgain}>Start the pointers again<//>`}
  `;
}
