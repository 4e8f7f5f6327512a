// Beside the board: the round, who leads each clan, and every seat in turn order.

import { classes, html, useState } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Clock, SeatLabel, SeatMark, seatName } from "../../match/seat.js";
import { Art, Icon } from "../../widgets/art.js";
import { Dialog } from "../../widgets/dialog.js";
import { counted, ordinal } from "../../words.js";
import { explaining } from "../explain.js";
import { CLANS, ROUNDS, skillOf, TREASURES, treasuresInWords } from "./cards.js";
import { Holdings } from "./holdings.js";
import { DojoCard, SkillSign } from "./pieces.js";
import { clanHonor, clanPlaces, scoringOrder } from "./sums.js";

const ROUND_TRACK = "Seven rounds. The clans are scored after rounds 3, 5 and 7.";

function Rounds() {
  const { state, edition } = useTable();
  return html`
    <div class="rounds">
      <h2>Round ${state.round}</h2>
      <div class="track" role="img" aria-label=${ROUND_TRACK} title=${ROUND_TRACK}>
        ${ROUNDS.map(
          (round) => html`
            <span
              class=${classes(
                round < state.round && "past",
                round === state.round && "now",
                round in edition.scoring_order && "scored",
              )}
            >
              ${round}
            </span>
          `,
        )}
      </div>
    </div>
  `;
}

function Clan({ clan }) {
  const { match, state, edition } = useTable();
  const places = clanPlaces(state, clan, edition);
  return html`
    <li class=${classes("clan", clan, state.scoring?.clan === clan && "scoring")}>
      <${Art} name=${`crest-${clan}`} />
      <span>${CLANS[clan]}</span>
      <span class="places">
        ${places.map(({ seat, influence }, place) => {
          const label = `${ordinal(place + 1)}: ${seatName(match, seat)}, with ${influence} influence`;
          return html`
            <span role="img" aria-label=${label} title=${label}><${SeatMark} seat=${seat} />${influence}</span>
          `;
        })}
      </span>
      <${Count} art="honor" count=${clanHonor(state, clan)} label=${`Worth ${clanHonor(state, clan)} honor`} />
    </li>
  `;
}

/** Who leads each clan, and what it is worth. */
export function Clans() {
  const { state, edition } = useTable();
  return html`
    <ul class="clans" aria-label="Clans, in scoring order">
      ${scoringOrder(state, edition).map((clan) => html`<${Clan} key=${clan} clan=${clan} />`)}
    </ul>
  `;
}

function Count({ art, count, label }) {
  return html`
    <span class=${`count of-${art}`} role="img" aria-label=${label} title=${label}>
      <${Art} name=${art} />${count}
    </span>
  `;
}

function Skill({ tile: { id, ready } }) {
  const skill = skillOf(id, useTable().edition);
  const label = `${skill.name}${ready ? "" : ", used"}`;
  return html`
    <span class=${classes("tile", !ready && "used")} role="img" aria-label=${label} title=${label}>
      <${SkillSign} skill=${skill} />
    </span>
  `;
}

/** The whole panel opens the seat's holdings. Its button lets a keyboard do the same. */
function Player({ seat, onOpen }) {
  const { match, state, viewer, toAct } = useTable();
  const player = state.players[seat];
  const counts = [
    ["hand", player.hand_size, "card"],
    ["courtier", player.envoys.length, "envoy"],
    ["pavilion", player.rumor_count, "rumor"],
    ["warrior", player.elites.length, "elite"],
  ];
  return html`
    <li
      class=${classes("player", `seat-${seat}`, seat === toAct && "active")}
      aria-current=${seat === toAct}
      onClick=${onOpen}
    >
      <div class="player-head">
        <button type="button" aria-haspopup="dialog" aria-label=${`${seatName(match, seat)}: see all holdings`}>
          <${SeatLabel} seat=${seat} /><${Icon} name="next" />
        </button>
        <${Count} art="honor" count=${player.honor} label=${`${player.honor} honor`} />
      </div>
      <div class="player-counts">
        <${Count} art=${`seat-${seat}`} count=${player.shuriken} label=${`${player.shuriken} shuriken left`} />
        ${counts.map(
          ([art, count, noun]) => html`
            <${Count} art=${art} count=${count} label=${counted(count, noun)} />
          `,
        )}
        <${Clock} seat=${seat} />
      </div>
      <div class="player-goods">
        ${viewer === "all" && player.hand.map((value) => html`<${DojoCard} value=${value} />`)}
        ${TREASURES.map((kind) => player.treasures.filter((other) => other === kind)).map(
          (held) =>
            held.length > 0 &&
            html`<${Count} art=${held[0]} count=${held.length} label=${treasuresInWords(held)} />`,
        )}
        ${player.skills.map((tile) => html`<${Skill} tile=${tile} />`)}
      </div>
    </li>
  `;
}

export function Standing() {
  const { match, state } = useTable();
  const [opened, setOpened] = useState(null);
  return html`
    <section class="side-box" ...${explaining}>
      <${Rounds} />
      <${Clans} />
    </section>
    <ol class="players" aria-label="Players, in turn order">
      ${state.order.map((seat) => html`<${Player} key=${seat} seat=${seat} onOpen=${() => setOpened(seat)} />`)}
    </ol>
    ${
      opened !== null &&
      html`
        <${Dialog} title=${seatName(match, opened)} wide onClose=${() => setOpened(null)}>
          <${Holdings} player=${state.players[opened]} />
        <//>
      `
    }
  `;
}
