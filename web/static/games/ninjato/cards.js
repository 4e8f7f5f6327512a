// Ninjato's cards and tiles as the board needs them. Their names and texts are the server's.

import { cardText } from "../../client/matches.js";
import { counted, listed } from "../../words.js";

export const CLANS = { taira: "Taira", minamoto: "Minamoto", go_shirakawa: "Go-Shirakawa" };
export const TOKEN_HONORS = [2, 4, 5, 6, 8];
export const RUMOR_KINDS = ["warrior", "master", "courtier", "legend", "dishonor"];
export const ROUNDS = [1, 2, 3, 4, 5, 6, 7];

/** From least to most valuable. Gold is worth what it stands for. */
export const TREASURES = ["fan", "scroll", "vase", "jade", "gold"];
export const WORTH = { fan: 2, scroll: 3, vase: 4, jade: 5 };

export const byValue = (treasures) =>
  treasures.toSorted((a, b) => TREASURES.indexOf(a) - TREASURES.indexOf(b));

/** By effect. A tile shows its `sign`, or else the drawing named `art`. */
const SIGNS = {
  plus_two: { sign: "+2" },
  minus_two: { sign: "−2" },
  set_six: { sign: "=6" },
  set_zero: { sign: "=0" },
  nudge: { sign: "±1" },
  phantom: { sign: "2|4" },
  switch: { art: "switch" },
  swap: { art: "swap" },
  refresh: { art: "refresh" },
  disguise: { art: "mask" },
};

/** A card's data with its words. A text's first line says what it `does`, and its second what it `costs`. */
function cardOf(kind, id, edition) {
  const { name, text } = cardText(edition, kind, id);
  const [does, costs] = text.split("\n");
  return { ...edition[`${kind}s`][id], name, does, costs };
}

export const envoyOf = (id, edition) => cardOf("envoy", id, edition);
export const rumorOf = (id, edition) => cardOf("rumor", id, edition);
export const skillOf = (id, edition) => ({
  ...cardOf("skill", id, edition),
  ...SIGNS[edition.skills[id].effect],
});

/** A guard or elite in one shape: `fighters` each have a value to beat by either approach. */
export function guardOf(id, edition) {
  if (Object.hasOwn(edition.elites, id)) return { ...cardOf("elite", id, edition), elite: true };
  const guard = cardOf("guard", id, edition);
  return { ...guard, elite: false, fighters: [{ strength: guard.value, stealth: guard.value }] };
}

const tally = (items, item) => items.filter((other) => other === item).length;

/** "1 fan and 2 jade" */
export function treasuresInWords(treasures) {
  const plural = (kind) => (["jade", "gold"].includes(kind) ? kind : `${kind}s`);
  const kinds = TREASURES.filter((kind) => treasures.includes(kind));
  return listed(kinds.map((kind) => counted(tally(treasures, kind), kind, plural(kind)))) || "nothing";
}
