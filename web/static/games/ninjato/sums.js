// Totals to show while a move is put together. They never decide what is legal: only
// `legal_actions` does, and the server's facts give every score that counts.

import { CLANS, guardOf, WORTH } from "./cards.js";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const sameItems = (a, b) => String(a.toSorted()) === String(b.toSorted());

function contains(items, wanted) {
  const count = (list, item) => list.filter((other) => other === item).length;
  return wanted.every((item) => count(wanted, item) <= count(items, item));
}

/** Every list of treasure kinds that fills the slots of a cost. */
function fillings(cost) {
  const kinds = Object.keys(WORTH);
  const fill = (same) =>
    cost.reduce(
      (lists, slot) =>
        lists.flatMap((list) =>
          (({ any: kinds, same: [same] })[slot] ?? [slot]).map((kind) => [...list, kind]),
        ),
      [[]],
    );
  return kinds.flatMap(fill);
}

const worth = (treasures) => sum(treasures.map((kind) => WORTH[kind] ?? 0));

/** The honor for a full payment, in which gold stands for whatever is worth most. */
export function paymentHonor(cost, pay) {
  const plain = pay.filter((kind) => kind !== "gold");
  return Math.max(
    0,
    ...fillings(cost)
      .filter((filling) => contains(filling, plain))
      .map(worth),
  );
}

/** The least and the most honor that a cost can bring. */
export function honorRange(cost) {
  const totals = fillings(cost).map(worth);
  return [Math.min(...totals), Math.max(...totals)];
}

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
