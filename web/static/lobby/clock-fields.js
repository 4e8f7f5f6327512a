import { html } from "../html.js";
import { countsDays } from "../match/terms.js";
import { Select } from "../widgets/form.js";
import { duration } from "../words.js";

export const THREE_DAYS = 259200;
const timeOptions = (none, seconds) => [[0, none], ...seconds.map((value) => [value, duration(value)])];
const MOVE_TIMES = timeOptions("No clock", [15, 30, 60, 120, 300, 3600, 86400, THREE_DAYS, 1209600]);
const BANKS = timeOptions("None", [60, 300, 900, 3600, 86400, THREE_DAYS]);
const HOLIDAYS = timeOptions("None", [86400, THREE_DAYS, 604800, 1209600]);
const AT_TIMEOUT = [
  ["autoplay", "The AI steps in"],
  ["forfeit", "Forfeit"],
];

/** A `required` clock cannot be turned off. */
export function ClockFields({ clock, required, onChange }) {
  const field = (name) => ({ value: clock[name], onChange: (value) => onChange({ [name]: value }) });
  const [bank, banks] = countsDays(clock) ? ["Holiday allowance", HOLIDAYS] : ["Bank for the match", BANKS];
  const setMoveTime = (seconds) => {
    const sameSort = countsDays({ move_seconds: seconds }) === countsDays(clock);
    onChange({ move_seconds: seconds, bank_seconds: sameSort ? clock.bank_seconds : 0 });
  };
  return html`
    <div class="fields">
      <${Select} label="Time for each move" options=${MOVE_TIMES.slice(required ? 1 : 0)} value=${clock.move_seconds} onChange=${setMoveTime} />
      ${
        clock.move_seconds > 0 &&
        html`
          <${Select} label=${bank} options=${banks} ...${field("bank_seconds")} />
          <${Select} label="When time runs out" options=${AT_TIMEOUT} ...${field("on_timeout")} />
        `
      }
    </div>
    ${
      countsDays(clock) &&
      clock.bank_seconds > 0 &&
      html`<p class="muted">A late move draws on its player's allowance, with no need to ask for it.</p>`
    }
  `;
}
