import { html } from "../html.js";
import { explain } from "../refusals.js";

/** The way on from a refusal, if `explain` knows one. */
export function NextStep({ step, onClick }) {
  return step && html`<a class="button" href=${step.href} onClick=${onClick}>${step.text}</a>`;
}

/** A refusal, shown in place. */
export function Refusal({ problem }) {
  if (!problem) return null;
  const { text, step } = explain(problem);
  return html`<div class="problem" role="alert"><p>${text}</p><${NextStep} step=${step} /></div>`;
}
