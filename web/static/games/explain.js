// A finger cannot hover, and nor can a keyboard. So whatever has a `title` and is no button says it
// when it is touched, or on Enter if it takes the focus.

import { showToast, withdrawToast } from "../widgets/toast.js";

const READING_MS = 7000;
let said = null;

function explain({ target }) {
  const titled = target.closest("[title]");
  if (titled && !target.closest("button, a")) showToast((said = titled.title), READING_MS);
}

/** What was explained may have been a secret. */
export const withdrawExplanation = () => withdrawToast(said);

/** Spread these on an element that holds such things. */
export const explaining = {
  "data-explains": true,
  onClick: explain,
  onKeyDown: (event) => event.key === "Enter" && explain(event),
};
