// The steps of a raid, and the tiles that may be used at any of them.

import { html } from "../../../html.js";
import { Button } from "../../../widgets/button.js";
import { secondThought } from "../../hopeless.js";
import { treasuresInWords } from "../cards.js";
import { attack } from "./attack.js";

const TILE_ACTIONS = { switch: "switch_approach", swap: "swap_treasure", refresh: "refresh_skill" };

/** With no card, only Phantom can make an attack, and Refresh can bring that back. */
function isUnarmed({ me, edition }) {
  const tiles = (effect) => me.skills.filter(({ id }) => edition.skills[id].effect === effect);
  const conjures =
    tiles("phantom").length > 0 && [...tiles("phantom"), ...tiles("refresh")].some(({ ready }) => ready);
  return !me.hand.length && !conjures;
}

function banzai(context) {
  const { state, draft, setDraft, play } = context;
  const { raid, houses } = state;
  const onward = play({ type: "banzai" });
  const leave = play({ type: "leave" });
  const hopeless = onward && isUnarmed(context);
  const next = houses[raid.house].plain.length ? "an unknown guard" : "an elite";
  const risk = hopeless
    ? `You have no card left to fight ${next}.`
    : `Banzai faces ${next} for more; lose, and you keep just one.`;
  if (draft?.banzai) {
    return secondThought({
      ask: "That fight cannot be won",
      help: `${risk} You would keep just one treasure.`,
      verb: "Banzai",
      onInsist: onward.onPick,
      onCancel: () => setDraft(null),
    });
  }
  const press = hopeless ? () => setDraft({ banzai: true }) : onward?.onPick;
  return {
    ask: onward ? "Leave with the loot, or press on?" : "No guard is left to face",
    help: `You hold ${treasuresInWords(raid.loot)}.${onward ? ` ${risk}` : ""}`,
    controls: html`
      <${Button} kind=${(hopeless || !onward) && "primary"} onClick=${leave.onPick}>Leave<//>
      ${onward && html`<${Button} kind=${hopeless ? "hopeless" : "primary"} onClick=${press}>Banzai!<//>`}
    `,
  };
}

function keep({ play }) {
  return {
    ask: "Keep one treasure",
    help: "Choose it from your loot. The rest is lost.",
    loot: (treasure) => play({ type: "keep_treasure", treasure }),
  };
}

function withTile({ state: { raid }, me, draft, setDraft, where, play }, effect) {
  const cancel = html`<${Button} onClick=${() => setDraft(null)}>Cancel<//>`;
  if (effect === "switch") {
    return {
      ask: `Switch to ${raid.approach === "strength" ? "stealth" : "strength"}?`,
      help: "The new approach holds for the rest of the raid.",
      controls: html`
        ${cancel}<${Button} kind="primary" onClick=${play({ type: "switch_approach" }).onPick}>Switch<//>
      `,
    };
  }
  if (effect === "refresh") {
    return {
      ask: "Choose a used tile to refresh",
      help: "It will be ready again at once.",
      controls: cancel,
      tile: (index) => !me.skills[index].ready && play({ type: "refresh_skill", skill: me.skills[index].id }),
    };
  }
  const { give, spot } = draft;
  return {
    ask: give ? `Choose what to take for the ${give}` : "Choose the loot to give",
    help: "Swap trades one treasure of your loot for one of another kind in the house.",
    controls: cancel,
    loot: (kind, index) =>
      where({ give: kind }).length > 0 && {
        chosen: index === spot,
        onPick: () => setDraft({ ...draft, give: kind, spot: index }),
      },
    houseTreasure: (take, red) => give && play({ type: "swap_treasure", give, take, red }),
  };
}

export function raid(context) {
  const { state, edition, me, draft, setDraft, where } = context;
  const effectAt = (index) => edition.skills[me.skills[index].id].effect;
  const held = draft?.tile;
  const step =
    held === undefined
      ? { fight: attack, banzai, keep }[state.phase](context)
      : withTile(context, effectAt(held));

  function tileToUse(index) {
    const type = TILE_ACTIONS[effectAt(index)];
    if (!type || !me.skills[index].ready || !where({ type }).length) return undefined;
    return { chosen: index === held, onPick: () => setDraft(index === held ? null : { tile: index }) };
  }

  return { ...step, tile: (index) => step.tile?.(index) || tileToUse(index) };
}

export function token({ play }) {
  return {
    ask: "The house is yours to give",
    help: "Choose another clan's token for it. At scoring, a clan is worth the sum of its tokens on houses.",
    token: (clan, honor) => play({ type: "place_token", clan, honor }),
  };
}
