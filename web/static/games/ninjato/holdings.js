// What one seat has in front of it: close at hand under the prompt, and in full in a dialog.

import { html } from "../../html.js";
import { useTable } from "../../match/context.js";
import { counted } from "../../words.js";
import { TREASURES } from "./cards.js";
import {
  CardBack,
  DojoCard,
  Envoy,
  Guard,
  HiddenRumors,
  OwnEnvoy,
  OwnRumors,
  OwnTile,
  Rumor,
  SkillTile,
  Treasure,
} from "./pieces.js";

function Shelf({ title, empty, children }) {
  return html`
    <div class=${empty ? "shelf empty-shelf" : "shelf"} role="group" aria-label=${title}>
      <h3>${title}</h3>
      <div>${empty ? html`<span class="bare">None</span>` : children}</div>
    </div>
  `;
}

function Hand({ player, turn }) {
  const { hand, hand_size: size } = player;
  return html`
    <${Shelf} title="Hand" empty=${!size && !turn.phantoms?.length}>
      ${hand?.map((value, index) => html`<${DojoCard} value=${value} pick=${turn.handCard?.(index)} />`)}
      ${!hand && html`<${CardBack} label=${counted(size, "hidden card")} count=${`× ${size}`} />`}
      ${turn.phantoms?.map((pick) => html`<${DojoCard} phantom value=${pick.card} pick=${pick} />`)}
    <//>
  `;
}

function Treasures({ player: { treasures }, turn }) {
  const places = TREASURES.flatMap((kind) =>
    [...treasures.keys()].filter((index) => treasures[index] === kind),
  );
  return html`
    <${Shelf} title="Treasure" empty=${!treasures.length}>
      ${places.map((index) => html`<${Treasure} kind=${treasures[index]} pick=${turn.treasure?.(index)} />`)}
    <//>
  `;
}

/** The viewer's own pieces, or for an onlooker those of the seat that is deciding. */
export function Tray({ turn }) {
  const { state, edition, viewer } = useTable();
  const player = state.players[Number.isInteger(viewer) ? viewer : state.active];
  const kinds = Object.groupBy(player.rumors ?? [], (id) => edition.rumors[id].kind);
  return html`
    <section class="tray" aria-label="At hand">
      <${Hand} player=${player} turn=${turn} />
      <${Shelf} title="Skills" empty=${!player.skills.length}>
        ${player.skills.map((tile, index) => html`<${OwnTile} tile=${tile} pick=${turn.tile?.(index)} />`)}
      <//>
      <${Treasures} player=${player} turn=${turn} />
      <${Shelf} title="Envoys" empty=${!player.envoys.length}>
        ${player.envoys.map((id) => html`<${OwnEnvoy} id=${id} pick=${turn.ownEnvoy?.(id)} />`)}
      <//>
      <${Shelf} title="Rumors" empty=${!player.rumor_count}>
        ${Object.values(kinds).map((ids) => html`<${OwnRumors} ids=${ids} />`)}
        ${!player.rumors && html`<${HiddenRumors} count=${player.rumor_count} />`}
      <//>
    </section>
  `;
}

export function Holdings({ player }) {
  const { skills, envoys, rumors, rumor_count: rumorCount, elites } = player;
  return html`
    <div class="holdings">
      <${Hand} player=${player} turn=${{}} />
      <${Treasures} player=${player} turn=${{}} />
      <${Shelf} title="Skills" empty=${!skills.length}>
        ${skills.map(({ id }) => html`<${SkillTile} id=${id} />`)}
      <//>
      <${Shelf} title="Envoys" empty=${!envoys.length}>${envoys.map((id) => html`<${Envoy} id=${id} held />`)}<//>
      <${Shelf} title="Rumors" empty=${!rumorCount}>
        ${rumors?.map((id) => html`<${Rumor} id=${id} held />`) ?? html`<${HiddenRumors} count=${rumorCount} />`}
      <//>
      <${Shelf} title="Elites beaten" empty=${!elites.length}>
        ${elites.map((id) => html`<${Guard} id=${id} />`)}
      <//>
    </div>
  `;
}
