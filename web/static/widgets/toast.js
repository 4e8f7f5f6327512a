// One short message at a time, for what happens outside any form.

import { useStore } from "../hooks.js";
import { html } from "../html.js";
import { createStore } from "../store.js";
import { titled } from "../words.js";
import { Icon } from "./art.js";

const toast = createStore(null);
let timer;

export function showToast(text, ms = 4000) {
  clearTimeout(timer);
  toast.set(text);
  timer = setTimeout(() => toast.set(null), ms);
}

/** A problem's cause. The API points at the field at fault, which is put as a form would name it. */
export function explain(problem) {
  if (problem.code !== "invalid_request" || !problem.errors.length) return problem.message;
  return problem.errors.map(({ pointer, detail }) => `${fieldName(pointer)}${detail}`).join(" ");
}

function fieldName(pointer) {
  const [field, index] = (pointer ?? "").split("/").slice(-2).filter(Boolean);
  if (field === "seats" && index) return `Seat ${Number(index) + 1}: `;
  return field ? `${titled(field)}: ` : "";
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
        <button type="button" aria-label="Dismiss" onClick=${() => toast.set(null)}>
          <${Icon} name="close" />
        </button>
      </div>`
      }
    </div>
  `;
}
