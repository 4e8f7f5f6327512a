// Placing a shuriken. What is bought is chosen first, and then what pays for it.

import { html } from "../../../html.js";
import { Button } from "../../../widgets/button.js";
import { titled } from "../../../words.js";
import { CLANS, costInWords, rumorName, RUMORS, skillOf, treasuresInWords } from "../cards.js";
import { paymentHonor, sameItems } from "../sums.js";
import { placesOf, toggled } from "./selection.js";

const costOf = ({ envoy, rumor }, edition) => (envoy ? edition.envoys[envoy] : edition.rumors[rumor]).cost;

/** The payment to start from: a card that is held twice over, or the most honor for the least gold. */
function suggestedPayment({ me, edition, where }, purchase) {
  const pays = where(purchase).map(({ pay }) => pay);
  if (purchase.skill) {
    const copies = (card) => me.hand.filter((other) => other === card).length;
    const [card] = pays.sort((a, b) => copies(b) - copies(a));
    return card === null ? [] : placesOf([card], me.hand);
  }
  const gold = (pay) => pay.filter((kind) => kind === "gold").length;
  const honor = (pay) => paymentHonor(costOf(purchase, edition), pay);
  const [best] = pays.sort((a, b) => gold(a) - gold(b) || honor(b) - honor(a));
  return placesOf(best, me.treasures);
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
    help: `${skill.text} Once a round. ${price}`,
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
  const { me, edition, draft, setDraft, where } = context;
  const { envoy, rumor } = draft.purchase;
  const cost = costOf(draft.purchase, edition);
  const ways = where(draft.purchase);
  const pay = draft.paying.map((index) => me.treasures[index]);
  const action = ways.find((way) => sameItems(way.pay, pay));
  const verb = envoy ? "Bribe" : "Spread";
  const clan = envoy && CLANS[edition.envoys[envoy].clan];
  const gives = envoy ? "Gives 1 influence." : RUMORS[edition.rumors[rumor].kind];
  return {
    ask: `${verb} the ${envoy ? `${clan} envoy` : rumorName(rumor, edition)}?`,
    help: `${gives} Costs ${costInWords(cost)}; you offer ${treasuresInWords(pay)}.`,
    controls: confirmation(context, action, action ? `${verb} for ${paymentHonor(cost, pay)} honor` : verb),
    treasure: (index) =>
      ways.some((way) => way.pay.includes(me.treasures[index])) && {
        chosen: draft.paying.includes(index),
        onPick: () => setDraft({ ...draft, paying: toggled(draft.paying, index) }),
      },
  };
}

export function place(context) {
  const { me, draft, setDraft, where, play } = context;

  /** `spot` tells apart two copies of a card on offer. */
  function offer(purchase, spot) {
    if (!where(purchase).length) return undefined;
    const chosen = draft?.purchase.type === purchase.type && draft.spot === spot;
    return {
      chosen,
      onPick: () => setDraft(chosen ? null : { purchase, spot, paying: suggestedPayment(context, purchase) }),
    };
  }

  const advice = me.hand.length
    ? "Raid a house for treasure, train at the dojo, learn a skill, or spend treasure on an envoy or a rumor."
    : "Your hand is empty, and raids need cards. The dojo would give you four.";
  return {
    ask: `Place a shuriken (${me.shuriken} left)`,
    help: advice,
    dojo: play({ type: "visit_dojo" }),
    raid: (house, approach) => play({ type: "raid", house, approach }),
    skill: (skill, spot) => offer({ type: "learn_skill", skill }, spot),
    envoy: (envoy, spot) => offer({ type: "bribe_envoy", envoy }, spot),
    rumor: (rumor, spot) => offer({ type: "spread_rumor", rumor }, spot),
    ...(draft && (draft.purchase.skill ? payWithCard(context) : payWithTreasure(context))),
  };
}
