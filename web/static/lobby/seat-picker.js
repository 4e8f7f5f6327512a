import { isOnThisScreen } from "../client/matches.js";
import { levelOptions } from "../games/catalog.js";
import { html } from "../html.js";
import { SeatMark } from "../match/seat.js";
import { Field, Select } from "../widgets/form.js";

const sitters = (game) => [
  ["me", "Me, on this screen"],
  ...levelOptions(game).map(([level, name]) => [`ai:${level}`, `${name} AI`]),
  ["link", "A friend, by link"],
  ["@", "A player, by name"],
  ["open", "Anyone"],
];

/** `seats` are as `POST /matches` takes them, but with names as they were typed. */
export function SeatPicker({ game, seats, onChange, label = (seat) => `Seat ${seat + 1}` }) {
  const shared = seats.filter(isOnThisScreen).length > 1;
  return html`
    <div class="seat-picker">
      ${seats.map((sitter, seat) => {
        const set = (next) => onChange(seats.with(seat, next));
        const named = sitter.startsWith("@");
        const here = isOnThisScreen(sitter);
        const kind = named ? "@" : here ? "me" : sitter;
        return html`
          <div>
            <${SeatMark} seat=${seat} />
            <${Select} label=${label(seat)} options=${sitters(game)} value=${kind} onChange=${set} />
            ${
              named &&
              html`
                <${Field}
                  label=${`Name for seat ${seat + 1}`}
                  required
                  autocapitalize="off"
                  value=${sitter.slice(1)}
                  onInput=${(event) => set(`@${event.target.value}`)}
                />
              `
            }
            ${
              here &&
              shared &&
              html`
                <${Field}
                  label=${`Name for seat ${seat + 1}`}
                  maxlength="32"
                  placeholder=${`Player ${seat + 1}`}
                  value=${sitter.slice("me:".length)}
                  onInput=${(event) => set(`me:${event.target.value}`)}
                />
              `
            }
          </div>
        `;
      })}
    </div>
  `;
}
