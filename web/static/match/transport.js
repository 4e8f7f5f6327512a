// The replay's slider, buttons and keys.

import { useInterval, useStore } from "../hooks.js";
import { html, useLayoutEffect, useState } from "../html.js";
import { pace } from "../preferences.js";
import { Button } from "../widgets/button.js";

const QUICKEST_BEAT_MS = 150;

const Step = (button) => html`<${Button} kind="quiet" data-repeat-after="0" ...${button} />`;

/** `step` counts from 0 to `last`. `seek` takes a function from the present step to the next. */
export function Transport({ step, last, seek, children }) {
  const [playing, setPlaying] = useState(false);
  const beat = Math.max(useStore(pace), QUICKEST_BEAT_MS);
  if (playing && step === last) setPlaying(false);
  useInterval(() => seek((at) => at + 1), playing ? beat : null, [last]);

  function move(to) {
    setPlaying(false);
    seek(to);
  }

  const moves = {
    Home: () => move(() => 0),
    ArrowLeft: () => move((at) => at - 1),
    ArrowRight: () => move((at) => at + 1),
    End: () => move(() => last),
    " ": () => {
      if (step === last) seek(() => 0);
      setPlaying(!playing);
    },
  };

  useLayoutEffect(() => {
    function pressed(event) {
      // The list of viewpoints keeps the focus once it has been used. Up and Down are left to it.
      const ownsKey = event.key === " " ? "button, select, dialog" : "dialog";
      if (
        event.altKey ||
        event.ctrlKey ||
        event.metaKey ||
        event.target.closest(ownsKey) ||
        !moves[event.key]
      )
        return;
      event.preventDefault();
      moves[event.key]();
    }
    addEventListener("keydown", pressed);
    return () => removeEventListener("keydown", pressed);
  });

  return html`
    <section class="transport" aria-label="Replay">
      <div class="buttons">
        <${Button} kind="quiet" icon="first" aria-label="To the start" onClick=${moves.Home} />
        <${Step} icon="previous" aria-label="Step back" onClick=${moves.ArrowLeft} />
        <${Button}
          kind="primary"
          icon=${playing ? "pause" : "play"}
          aria-label=${playing ? "Pause" : "Play"}
          onClick=${moves[" "]}
        />
        <${Step} icon="next" aria-label="Step forward" onClick=${moves.ArrowRight} />
        <${Button} kind="quiet" icon="last" aria-label="To the end" onClick=${moves.End} />
      </div>
      <input
        type="range"
        aria-label="Position"
        min="0"
        max=${last}
        value=${step}
        onInput=${({ target: { valueAsNumber } }) => move(() => valueAsNumber)}
      />
      <span class="position">${step} / ${last}</span>
      ${children}
    </section>
  `;
}
