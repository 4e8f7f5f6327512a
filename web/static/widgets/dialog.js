import { classes, html, useId, useLayoutEffect, useRef, useState } from "../html.js";
import { Button } from "./button.js";
import { Form } from "./form.js";
import { showProblem } from "./toast.js";

/** A modal dialog, open for as long as it is rendered. The browser traps focus and handles Escape. */
export function Dialog({ title, wide, onClose, children }) {
  const dialog = useRef();
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    // Closing, unlike removal, hands focus back to where it was.
    return () => element.close();
  }, []);

  return html`
    <dialog
      ref=${dialog}
      class=${classes(wide && "wide")}
      aria-labelledby=${heading}
      onClose=${onClose}
      onMouseDown=${(event) => event.target === dialog.current && onClose()}
    >
      <div class="dialog-body">
        <div class="dialog-head">
          <h2 id=${heading}>${title}</h2>
          <${Button} kind="quiet" icon="close" aria-label="Close" onClick=${onClose} />
        </div>
        ${children}
      </div>
    </dialog>
  `;
}

/** A button that opens a dialog. `content(close)` renders what is in it. */
export function DialogButton({ title, wide, content, ...button }) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return html`
    <${Button} aria-haspopup="dialog" onClick=${() => setOpen(true)} ...${button} />
    ${open && html`<${Dialog} title=${title} wide=${wide} onClose=${close}>${content(close)}<//>`}
  `;
}

function Confirmation({ verb, onConfirm, close, children }) {
  const closed = useRef(false);
  useLayoutEffect(() => () => (closed.current = true), []);

  // The dialog may be closed before the answer comes, and a refusal must still be seen.
  function refused(problem) {
    if (!closed.current) throw problem;
    showProblem(problem);
  }

  const confirm = (values) => onConfirm(values).then(close, refused);
  return html`<${Form} submit=${verb} kind="danger" onSubmit=${confirm}>${children}<//>`;
}

/** A button for what cannot be taken back. `warning` may hold fields, whose values go to `onConfirm`. */
export function ConfirmButton({ warning, verb, onConfirm, ...button }) {
  const content = (close) => html`
    <${Confirmation} verb=${verb} onConfirm=${onConfirm} close=${close}>${warning}<//>
  `;
  return html`<${DialogButton} content=${content} ...${button} />`;
}
