// One short message at a time, for what happens outside any form.

import { useStore } from "../hooks.js";
import { html } from "../html.js";
import { createStore } from "../store.js";
import { Icon } from "./art.js";

const toast = createStore(null);
let timer;

export function showToast(text, ms = 4000) {
  clearTimeout(timer);
  toast.set(text);
  timer = setTimeout(() => toast.set(null), ms);
}

/** A problem's cause, followed by whatever its `errors` add. */
export function explain(problem) {
  const details = (problem.errors ?? []).map((error) => error.detail);
  return [problem.message, ...details.filter((detail) => !problem.message.includes(detail))].join(" ");
}

export function showProblem(problem) {
  showToast(explain(problem), 12_000);
}

export function Toast() {
  const text = useStore(toast);
  return html`
    <div class="toast-place" role="status">
      ${
        text &&
        html`<div class="toast">
        <span>${text}</span>
        <button type="button" aria-label="Dismiss" onClick=${() => toast.set(null)}><${Icon} name="close" /></button>
      </div>`
      }
    </div>
  `;
}
