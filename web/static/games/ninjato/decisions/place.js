// Placing a shuriken. What is bought is chosen first, and then what pays for it.

import { html } from "../../../html.js";
import { Button } from "../../../widgets/button.js";
import { titled } from "../../../words.js";
import { secondThought } from "../../hopeless.js";
import { envoyOf, rumorOf, skillOf, treasuresInWords } from "../cards.js";
import { sameItems } from "../sums.js";
import { placesOf, toggled } from "./selection.js";

/** The payment to start from: a card that is held twice over, or the most honor for the least gold. */
function suggestedPayment({ me, where, effects }, purchase) {
  const ways = where(purchase);
  if (purchase.skill) {
    const copies = (card) => me.hand.filter((other) => other === card).length;
    const [card] = ways.map(({ pay }) => pay).sort((a, b) => copies(b) - copies(a));
    return card === null ? [] : placesOf([card], me.hand);
  }
  const gold = ({ pay }) => pay.filter((kind) => kind === "gold").length;
  const [best] = ways.sort((a, b) => gold(a) - gold(b) || effects(b).honor - effects(a).honor);
  return placesOf(best.pay, me.treasures);
}

function confirmation({ act, setDraft }, action, verb) {
  return html`
    <${Button} onClick=${() => setDraft(null)}>Cancel<//>
    <${Button} kind="primary" disabled=${!action} onClick=${() => act(action)}>${verb}<//>
  `;
}

function payWithCard(context) {
  const { me, edition, draft, setDraft, where } = context;
  const skill = skillOf(draft.purchase.skill, edition);
  const pay = me.hand[draft.paying[0]] ?? null;
  const price = pay
    ? `Choose the card to pay with.`
    : `You know the ${titled(skill.style)} style, so it is free.`;
  return {
    ask: `Learn ${skill.name}?`,
    help: `${skill.does} Once a round. ${price}`,
    controls: confirmation(
      context,
      where({ ...draft.purchase, pay })[0],
      pay ? `Learn for a ${pay}` : "Learn for free",
    ),
    handCard: (index) =>
      where({ ...draft.purchase, pay: me.hand[index] }).length > 0 && {
        chosen: draft.paying.includes(index),
        onPick: () => setDraft({ ...draft, paying: [index] }),
      },
  };
}

function payWithTreasure(context) {
  const { me, edition, draft, setDraft, where, effects } = context;
  const { envoy, rumor } = draft.purchase;
  const card = envoy ? envoyOf(envoy, edition) : rumorOf(rumor, edition);
  const ways = where(draft.purchase);
  const pay = draft.paying.map((index) => me.treasures[index]);
  const action = ways.find((way) => sameItems(way.pay, pay));
  const verb = envoy ? "Bribe" : "Spread";
  return {
    ask: `${verb} the ${card.name}?`,
    help: `${card.does} ${card.costs} You offer ${treasuresInWords(pay)}.`,
    controls: confirmation(context, action, action ? `${verb} for ${effects(action).honor} honor` : verb),
    treasure: (index) =>
      ways.some((way) => way.pay.includes(me.treasures[index])) && {
        chosen: draft.paying.includes(index),
        onPick: () => setDraft({ ...draft, paying: toggled(draft.paying, index) }),
      },
  };
}

/** Whether no attack beats the sentry, and no tile could change that. */
function isHopeless({ me, edition, where, effects }, house, approach) {
  const ready = (effect) => me.skills.some((tile) => tile.ready && edition.skills[tile.id].effect === effect);
  if (ready("refresh") && me.skills.some((tile) => !tile.ready)) return false;
  const ways = where({ type: "raid", house, ...(!ready("switch") && { approach }) });
  return ways.every((way) => effects(way).attacks === 0);
}

function doomedRaid({ draft: { raid }, setDraft, act, effects }) {
  const side = raid.approach === "strength" ? "over" : "under";
  return secondThought({
    ask: "That raid cannot be won",
    help: `Nothing that you hold gets ${side} ${effects(raid).against}. The shuriken would be wasted.`,
    verb: "Raid",
    onInsist: () => act(raid),
    onCancel: () => setDraft(null),
  });
}

function drafted(context) {
  const { raid, purchase } = context.draft;
  if (raid) return doomedRaid(context);
  return purchase.skill ? payWithCard(context) : payWithTreasure(context);
}

export function place(context) {
  const { me, draft, setDraft, where, play } = context;

  /** `spot` tells apart two copies of a card on offer. */
  function offer(purchase, spot) {
    if (!where(purchase).length) return undefined;
    const chosen = draft?.purchase?.type === purchase.type && draft.spot === spot;
    return {
      chosen,
      onPick: () => setDraft(chosen ? null : { purchase, spot, paying: suggestedPayment(context, purchase) }),
    };
  }

  function raid(house, approach) {
    const [action] = where({ type: "raid", house, approach });
    if (!action || !isHopeless(context, house, approach)) return play({ type: "raid", house, approach });
    return { mark: "hopeless", onPick: () => setDraft({ raid: action }) };
  }

  const advice = me.hand.length
    ? "Raid a house, train, learn a skill, or spend treasure."
    : "Your hand is empty. The dojo would give you four cards.";
  return {
    ask: `Place a shuriken (${me.shuriken} left)`,
    help: advice,
    focus: me.hand.length ? "houses" : "dojo",
    dojo: play({ type: "visit_dojo" }),
    raid,
    skill: (skill, spot) => offer({ type: "learn_skill", skill }, spot),
    envoy: (envoy, spot) => offer({ type: "bribe_envoy", envoy }, spot),
    rumor: (rumor, spot) => offer({ type: "spread_rumor", rumor }, spot),
    ...(draft && drafted(context)),
  };
}
