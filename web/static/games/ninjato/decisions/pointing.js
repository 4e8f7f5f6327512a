// Actions that are shown rather than asked for: a turn whose only picks are their pieces.

import { sharedPick } from "../../../match/context.js";
import { placesOf } from "./selection.js";

const KICKER = 3;
const TILE_EFFECTS = { switch_approach: "switch", swap_treasure: "swap", refresh_skill: "refresh" };
const PLACES = {
  visit_dojo: "dojo",
  take_card: "dojo",
  draw_card: "dojo",
  learn_skill: "sensei",
  bribe_envoy: "palace",
  spread_rumor: "pavilion",
  take_rumor: "pavilion",
  raid: "houses",
};

export function pointing({ state, edition, pointAt }) {
  const turns = pointAt.map((pointed) => piecesOf(state, edition, pointed));
  const phantoms = turns.flatMap((turn) => turn.phantom ?? []);
  function shared(kind) {
    const picks = turns.map((turn) => turn[kind]);
    if (!picks.some((pick) => typeof pick === "function")) return sharedPick(picks);
    return (...piece) => sharedPick(picks.map((pick) => pick?.(...piece)));
  }
  return {
    ...Object.fromEntries(Object.keys(turns[0]).map((kind) => [kind, shared(kind)])),
    focus: PLACES[pointAt[0].action.type],
    phantoms: [...new Set(phantoms.map(({ card }) => card))].map((value) =>
      sharedPick(phantoms.filter(({ card }) => card === value)),
    ),
  };
}

function piecesOf(state, edition, { action, mark, onPick }) {
  const me = state.players[state.active];
  const { type } = action;
  const when = (applies) => (applies ? { onPick, mark } : undefined);
  /** Of several alike in a row, as many are pointed at as the action uses. */
  const among = (wanted, row) => (index) => when(placesOf(wanted, row).includes(index));
  const offered = (wanted, row) => (_, spot) => when(spot === row.indexOf(wanted));

  const effectOf = (id) => edition.skills[id].effect;
  const ready = me.skills.map((tile) => tile.ready && tile.id);
  const tiles = action.skills ?? ready.filter((id) => id && effectOf(id) === TILE_EFFECTS[type]).slice(0, 1);
  const conjured = tiles.some((id) => effectOf(id) === "phantom");
  const cards = {
    attack: [...(conjured ? [] : [action.card]), ...Array(action.kickers ?? 0).fill(KICKER)],
    discard_card: [action.card],
    learn_skill: [action.pay],
  };
  const refreshed = me.skills.findIndex(({ id, ready }) => !ready && id === action.skill);
  const loot = action.give ?? action.treasure;

  return {
    dojo: when(type === "visit_dojo"),
    deck: when(type === "draw_card"),
    dojoCard: (card) => when(type === "take_card" && card === action.card),
    raid: (house, approach) => when(house === action.house && approach === action.approach),
    skill: offered(type === "learn_skill" && action.skill, state.sensei),
    envoy: offered(type === "bribe_envoy" && action.envoy, state.palace),
    rumor: offered(action.rumor, state.pavilion),
    treasure: among(Array.isArray(action.pay) ? action.pay : [], me.treasures),
    handCard: among(cards[type] ?? [], me.hand),
    phantom: conjured ? { card: action.card, onPick, mark } : undefined,
    tile: (index) => among(tiles, ready)(index) ?? when(type === "refresh_skill" && index === refreshed),
    loot: (kind) => when(kind === loot),
    houseTreasure: (kind, red) => when(kind === action.take && red === action.red),
    token: (clan, honor) => when(clan === action.clan && honor === action.honor),
    ownEnvoy: type === "disguise" ? (envoy) => when(envoy === action.envoy) : undefined,
  };
}
