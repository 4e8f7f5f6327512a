import { html, useEffect, useState } from "../html.js";
import { Icon } from "../widgets/art.js";

const NOTICEABLE_MS = 2500;

/** Says so when the stream is down, or a move has gone unanswered for a while. */
export function ConnectionBanner({ connected, sending }) {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = sending && setTimeout(() => setSlow(true), NOTICEABLE_MS);
    return () => clearTimeout(timer);
  }, [sending]);

  const trouble = connected
    ? slow && sending && "Still sending your move…"
    : "Connection lost. Reconnecting…";
  return html`
    <div class="connection" role="status">${trouble && html`<p><${Icon} name="warning" />${trouble}</p>`}</div>
  `;
}
