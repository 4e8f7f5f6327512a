// One short message at a time, for what happens outside any form.

import { useStore } from "../hooks.js";
import { html } from "../html.js";
import { explain } from "../refusals.js";
import { createStore } from "../store.js";
import { Icon } from "./art.js";
import { NextStep } from "./refusal.js";

const toast = createStore(null);
let timer;

const dismiss = () => toast.set(null);

function show(message, ms) {
  clearTimeout(timer);
  toast.set(message);
  timer = setTimeout(dismiss, ms);
}

export const showToast = (text, ms = 4000) => show({ text }, ms);
export const withdrawToast = (text) => toast.get()?.text === text && dismiss();
export const showProblem = (problem) => show(explain(problem), 12_000);

export function Toast() {
  const message = useStore(toast);
  return html`
    <div class="toast-place" role="status">
      ${
        message &&
        html`
          <div class="toast">
            <span>${message.text}</span>
            <${NextStep} step=${message.step} onClick=${dismiss} />
            <button type="button" aria-label="Dismiss" onClick=${dismiss}><${Icon} name="close" /></button>
          </div>
        `
      }
    </div>
  `;
}
