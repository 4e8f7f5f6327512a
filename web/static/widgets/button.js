import { classes, html, useRef, useState } from "../html.js";
import { Icon } from "./art.js";
import { showProblem } from "./toast.js";

/**
 * `onClick` may be asynchronous. The button then ignores clicks until it is done, and reports
 * its failure. `kind` is "primary", "quiet" or "danger"; a "tool" shows its text only where there is room.
 */
export function Button({ kind, icon, onClick, children, ...attributes }) {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);

  async function click(event) {
    if (running.current) return;
    const work = onClick?.(event);
    if (!(work instanceof Promise)) return;
    setBusy((running.current = true));
    await work.catch(showProblem);
    setBusy((running.current = false));
  }

  return html`
    <button type="button" class=${classes("button", kind)} aria-busy=${busy} onClick=${click} ...${attributes}>
      ${icon && html`<${Icon} name=${icon} />`}${children && html`<span>${children}</span>`}
    </button>
  `;
}

export function LinkButton({ kind, icon, children, ...attributes }) {
  return html`
    <a class=${classes("button", kind)} ...${attributes}>
      ${icon && html`<${Icon} name=${icon} />`}<span>${children}</span>
    </a>
  `;
}

/** A button that asks for a file. */
export function FileButton({ accept, onFile, children, ...attributes }) {
  const input = useRef();
  const [busy, setBusy] = useState(false);

  async function chosen({ target }) {
    if (!target.files.length) return;
    setBusy(true);
    await onFile(target.files[0]).catch(showProblem);
    // Otherwise the same file, once mended, could not be chosen again.
    target.value = "";
    setBusy(false);
  }

  return html`
    <${Button} icon="upload" aria-busy=${busy} onClick=${() => input.current.click()} ...${attributes}>
      ${children}
    <//>
    <input type="file" hidden ref=${input} accept=${accept} onChange=${chosen} />
  `;
}
