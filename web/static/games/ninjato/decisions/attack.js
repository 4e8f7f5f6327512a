// An attack, put together from cards and tiles, with its total on show.

import { classes, html } from "../../../html.js";
import { Button } from "../../../widgets/button.js";
import { signed } from "../../../words.js";
import { skillOf } from "../cards.js";
import { attackSum, sameItems, valueToBeat } from "../sums.js";
import { toggled } from "./selection.js";

const KICKER = 3;

/** `cards` and `tiles` are places in the hand and among the tiles; `phantom` is the card conjured, if any. */
const NOTHING = { cards: [], tiles: [], phantom: null };

/** One card leads and any other 3s are kickers, so a 3 leads only when nothing else does. */
function attackOf({ cards, tiles, phantom }, me) {
  const values = cards.map((index) => me.hand[index]);
  const card = phantom ?? values.find((value) => value !== KICKER) ?? values[0];
  if (card === undefined) return null;
  return {
    card,
    kickers: values.length - (phantom ? 0 : 1),
    skills: tiles.map((index) => me.skills[index].id),
  };
}

function Sum({ attack, raid, edition, wins }) {
  const { start, steps, total } = attackSum(attack, raid.approach, edition);
  const side = raid.approach === "strength" ? "over" : "under";
  return html`
    <output class=${classes("sum", wins && "wins")} aria-label="Total">
      ${steps.length > 0 && html`<span>${[start, ...steps.map(signed)].join(" ")} = </span>`}
      <b>${String(total).replace("-", "−")}</b>
      <span> ${wins ? "is" : "is not"} ${side} ${valueToBeat(raid, edition)}</span>
    </output>
  `;
}

/** What to say when no attack wins, and whether a tile would change that. */
function predicament({ where, effects }) {
  const tiles = { Switch: where({ type: "switch_approach" }), Refresh: where({ type: "refresh_skill" }) };
  const saving = Object.keys(tiles).filter((name) =>
    tiles[name].some((action) => effects(action).attacks > 0),
  );
  if (saving.length)
    return { text: `No attack wins yet, but ${saving.join(" or ")} would give you one.`, hope: true };
  // Several tiles in a row may do what none does alone.
  const usable = Object.values(tiles).some((actions) => actions.length > 0);
  return { text: usable ? "No attack wins as things stand." : "Nothing you hold can do it.", hope: false };
}

export function attack({ state: { raid }, edition, me, act, draft, setDraft, where, play, effects }) {
  const winning = where({ type: "attack" });
  const chosen = draft?.attack ?? NOTHING;
  const choose = (changes) => setDraft({ attack: { ...chosen, ...changes } });
  const built = attackOf(chosen, me);
  const action =
    built &&
    where({ card: built.card, kickers: built.kickers }).find(({ skills }) => sameItems(skills, built.skills));

  const effectAt = (index) => edition.skills[me.skills[index].id].effect;
  const conjures = ({ skills }) => skills.some((id) => edition.skills[id].effect === "phantom");
  const phantoms = [...new Set(winning.filter(conjures).map(({ card }) => card))].sort();
  const kickers = chosen.cards.filter((index) => me.hand[index] === KICKER);
  const withoutPhantom = chosen.tiles.filter((index) => effectAt(index) !== "phantom");

  function conjure(
    card,
    tile = me.skills.findIndex(({ ready }, index) => ready && effectAt(index) === "phantom"),
  ) {
    if (card === null) choose({ phantom: null, tiles: withoutPhantom });
    else choose({ phantom: card, cards: kickers, tiles: [...withoutPhantom, tile] });
  }

  function handCard(index) {
    const value = me.hand[index];
    const helps = (way) => (way.card === value && !conjures(way)) || (value === KICKER && way.kickers > 0);
    const leads = value !== KICKER && !chosen.cards.includes(index);
    const next = leads
      ? { cards: [...kickers, index], phantom: null, tiles: withoutPhantom }
      : { cards: toggled(chosen.cards, index) };
    return winning.some(helps) && { chosen: chosen.cards.includes(index), onPick: () => choose(next) };
  }

  function tile(index) {
    const { id, ready } = me.skills[index];
    if (!ready || !winning.some(({ skills }) => skills.includes(id))) return undefined;
    const used = chosen.tiles.includes(index);
    if (effectAt(index) !== "phantom")
      return { chosen: used, onPick: () => choose({ tiles: toggled(chosen.tiles, index) }) };
    const stronger = raid.approach === "strength" ? phantoms.at(-1) : phantoms[0];
    return { chosen: used, onPick: () => conjure(used ? null : stronger, index) };
  }

  const byStrength = raid.approach === "strength";
  const lastTile = me.skills[chosen.tiles.at(-1)];
  const kicker = `Each extra 3 ${byStrength ? "adds" : "takes off"} 1`;
  const advice = lastTile
    ? skillOf(lastTile.id, edition).does
    : `Choose a card. ${kicker}${me.skills.length ? ", and tiles may help" : ""}.`;
  const { text, hope } = winning.length ? { text: advice, hope: true } : predicament({ where, effects });
  const stakes = raid.loot.length > 1 ? " Giving up keeps only one treasure of your loot." : "";
  return {
    ask: `${byStrength ? "Strength: get over" : "Stealth: get under"} ${valueToBeat(raid, edition)}`,
    help: `${text}${stakes}`,
    controls: html`
      ${built && html`<${Sum} attack=${built} raid=${raid} edition=${edition} wins=${Boolean(action)} />`}
      <${Button} kind=${!hope && "primary"} onClick=${play({ type: "give_up" }).onPick}>Give up<//>
      ${
        winning.length > 0 &&
        html`<${Button} kind="primary" disabled=${!action} onClick=${() => act(action)}>Attack<//>`
      }
    `,
    handCard,
    tile,
    phantoms: phantoms.map((card) => ({
      card,
      chosen: chosen.phantom === card,
      onPick: () => conjure(chosen.phantom === card ? null : card),
    })),
  };
}
