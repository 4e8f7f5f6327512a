// Totals that no legal action's label gives: of an attack still being put together, of a card on offer,
// and of the clans. They are only shown, and decide nothing.

import { CLANS, guardOf, WORTH } from "./cards.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const sameItems = (a, b) => String(a.toSorted()) === String(b.toSorted());

/** The least and the most honor that a cost can bring. */
export const honorRange = (cost) =>
  [WORTH.fan, WORTH.jade].map((unnamed) => sum(cost.map((slot) => WORTH[slot] ?? unnamed)));

/** An attack as arithmetic: the number it starts at, what is added to that, and the total. */
export function attackSum({ card, kickers, skills }, approach, edition) {
  const effects = skills.map((id) => edition.skills[id].effect);
  const favor = approach === "strength" ? 1 : -1;
  const start = effects.includes("set_six") ? 6 : effects.includes("set_zero") ? 0 : card;
  const steps = [
    ...Array(kickers).fill(favor),
    ...effects.map((effect) => ({ nudge: favor, plus_two: 2, minus_two: -2 })[effect]).filter(Boolean),
  ];
  return { start, steps, total: start + sum(steps) };
}

/** The value that the raider must get past. */
export const valueToBeat = (raid, edition) =>
  guardOf(raid.guard, edition).fighters[raid.fighter][raid.approach];

export const clanHonor = (state, clan) =>
  sum(state.houses.filter((house) => house.clan === clan).map(({ honor }) => honor));

/** The seats with influence in a clan, first place first. */
export function clanPlaces(state, clan, edition) {
  const places = state.players.map((player, seat) => {
    const envoys = player.envoys.filter((id) => edition.envoys[id].clan === clan);
    const disguises = state.scoring?.disguised.filter((id) => envoys.includes(id)) ?? [];
    const oldest = Math.max(...envoys.map((id) => edition.envoys[id].age));
    return { seat, influence: envoys.length + disguises.length, oldest };
  });
  return places
    .filter(({ influence }) => influence)
    .sort((a, b) => b.influence - a.influence || b.oldest - a.oldest);
}

/** The clans in the order of the coming scoring. */
export function scoringOrder(state, edition) {
  const round = Object.keys(edition.scoring_order).find((number) => number >= state.round);
  return edition.scoring_order[round] ?? Object.keys(CLANS);
}
