// What Ninjato's cards and tiles are called, and what they do.

import { counted, listed, titled } from "../../words.js";

export const CLANS = { taira: "Taira", minamoto: "Minamoto", go_shirakawa: "Go-Shirakawa" };
export const TOKEN_HONORS = [2, 4, 5, 6, 8];
export const ROUNDS = [1, 2, 3, 4, 5, 6, 7];

/** From least to most valuable. Gold is worth what it stands for. */
export const TREASURES = ["fan", "scroll", "vase", "jade", "gold"];
export const WORTH = { fan: 2, scroll: 3, vase: 4, jade: 5 };

export const byValue = (treasures) =>
  treasures.toSorted((a, b) => TREASURES.indexOf(a) - TREASURES.indexOf(b));

/** By effect. A tile shows its `sign`, or else the drawing named `art`. */
export const SKILLS = {
  plus_two: { name: "Plus Two", sign: "+2", text: "Add 2 to a strength attack." },
  minus_two: { name: "Minus Two", sign: "−2", text: "Take 2 off a stealth attack." },
  set_six: { name: "Set to Six", sign: "=6", text: "By strength, your card counts as 6." },
  set_zero: { name: "Set to Zero", sign: "=0", text: "By stealth, your card counts as 0." },
  nudge: { name: "Nudge", sign: "±1", text: "Move an attack 1 in your favor." },
  phantom: { name: "Phantom", sign: "2|4", text: "Play a 2 or 4 that you do not hold." },
  switch: { name: "Switch", art: "switch", text: "Change approach during a raid." },
  swap: { name: "Swap", art: "swap", text: "Trade loot for another treasure." },
  refresh: { name: "Refresh", art: "refresh", text: "Use a spent tile again in a raid." },
  disguise: { name: "Disguise", art: "mask", text: "A masked envoy counts once more." },
};

export const RUMORS = {
  warrior: "Scores for each elite you beat.",
  master: "Scores for each skill you learn.",
  courtier: "Scores for each envoy you have.",
  legend: "Scores for each other rumor.",
  dishonor: "6 honor, less if rivals have it too.",
};

export const skillOf = (id, edition) => ({ ...edition.skills[id], ...SKILLS[edition.skills[id].effect] });

export function envoyName(id, edition) {
  const { clan, age } = edition.envoys[id];
  return `${CLANS[clan]} envoy aged ${age}`;
}

export const rumorName = (id, edition) => `${titled(edition.rumors[id].kind)} rumor`;

/** A guard or elite in one shape: `fighters` each have a value to beat by either approach. */
export function guardOf(id, edition) {
  if (Object.hasOwn(edition.elites, id)) return { name: titled(id), elite: true, ...edition.elites[id] };
  const { value, alarm } = edition.guards[id];
  return { name: "Guard", elite: false, alarm, fighters: [{ strength: value, stealth: value }] };
}

const tally = (items, item) => items.filter((other) => other === item).length;

/** "1 fan and 2 jade" */
export function treasuresInWords(treasures) {
  const plural = (kind) => (["jade", "gold"].includes(kind) ? kind : `${kind}s`);
  const kinds = TREASURES.filter((kind) => treasures.includes(kind));
  return listed(kinds.map((kind) => counted(tally(treasures, kind), kind, plural(kind)))) || "nothing";
}

/** "any 1 and 3 of one kind" */
export function costInWords(cost) {
  const named = cost.filter((slot) => TREASURES.includes(slot));
  const [any, same] = [tally(cost, "any"), tally(cost, "same")];
  return listed(
    [named.length && treasuresInWords(named), any && `any ${any}`, same && `${same} of one kind`].filter(
      Boolean,
    ),
  );
}
