// A finger cannot hover, and nor can a keyboard. So whatever has a `title` and is no button says it
// when it is touched, or on Enter if it takes the focus.

import { showToast } from "../widgets/toast.js";

const READING_MS = 7000;

function explain({ target }) {
  const titled = target.closest("[title]");
  if (titled && !target.closest("button, a")) showToast(titled.title, READING_MS);
}

/** Spread these on an element that holds such things. */
export const explaining = {
  "data-explains": true,
  onClick: explain,
  onKeyDown: (event) => event.key === "Enter" && explain(event),
};
