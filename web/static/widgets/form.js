import { html, useId, useRef, useState } from "../html.js";
import { Button } from "./button.js";
import { Refusal } from "./refusal.js";
import { showToast } from "./toast.js";

/** Hands its named fields to `onSubmit`. A refusal is shown in place, and nothing typed is lost. */
export function Form({ submit, kind = "primary", reset, onSubmit, children, ...attributes }) {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState(null);

  async function submitted(event) {
    event.preventDefault();
    if (running.current) return;
    const form = event.currentTarget;
    setBusy((running.current = true));
    setProblem(null);
    try {
      await onSubmit(Object.fromEntries(new FormData(form)));
      if (reset) form.reset();
    } catch (refusal) {
      setProblem(refusal);
    }
    setBusy((running.current = false));
  }

  return html`
    <form class="form" onSubmit=${submitted} ...${attributes}>
      ${children}
      <${Refusal} problem=${problem} />
      <${Button} type="submit" kind=${kind} aria-busy=${busy}>${submit}<//>
    </form>
  `;
}

/** Whether leaving the page would take away an open dialog, or something that has been typed. */
export function isBusy() {
  const fields = [...document.querySelectorAll("textarea, input:not([type=radio], [type=checkbox], [type=range])")];
  const typed = (field) => !field.readOnly && field.value !== field.defaultValue;
  return document.querySelector("dialog[open]") !== null || fields.some(typed);
}

export function Field({ label, note, ...input }) {
  const id = useId();
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <input id=${id} aria-describedby=${note && `${id}-note`} ...${input} />
      ${note && html`<small id=${`${id}-note`}>${note}</small>`}
    </div>
  `;
}

/** `options` are `[value, text]` pairs. `onChange` gets the value with its type intact. */
export function Select({ label, options, value, onChange }) {
  const id = useId();
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <select
        id=${id}
        value=${String(value)}
        onChange=${(event) => onChange(options[event.target.selectedIndex][0])}
      >
        ${options.map(([option, text]) => html`<option key=${option} value=${String(option)}>${text}</option>`)}
      </select>
    </div>
  `;
}

/** A `Select` with every option on show. */
export function Choice({ label, options, value, onChange }) {
  const name = useId();
  return html`
    <fieldset class="choice">
      <legend>${label}</legend>
      <div>
        ${options.map(
          ([option, text]) => html`
            <label key=${option}>
              <input type="radio" name=${name} checked=${option === value} onChange=${() => onChange(option)} />
              <span>${text}</span>
            </label>
          `,
        )}
      </div>
    </fieldset>
  `;
}

export function Check({ label, note, checked, onChange }) {
  return html`
    <label class="check">
      <input type="checkbox" checked=${checked} onChange=${(event) => onChange(event.target.checked)} />
      <span>${label}${note && html`<small>${note}</small>`}</span>
    </label>
  `;
}

/** Text to pass on: a link or a secret. */
export function CopyField({ label, value }) {
  const row = useRef();

  async function copy() {
    row.current.querySelector("input").select();
    // Browsers offer the clipboard only over HTTPS and on localhost.
    const copied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    showToast(copied ? "Copied." : "Selected. Copy it with your keyboard or menu.");
  }

  return html`
    <div class="copy" ref=${row}>
      <${Field} label=${label} readonly value=${value} onFocus=${(event) => event.target.select()} />
      <${Button} icon="link" onClick=${copy}>Copy<//>
    </div>
  `;
}
