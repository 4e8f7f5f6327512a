// An action as an instruction, for hints.

import { counted, listed } from "../../words.js";
import { CLANS, envoyName, rumorName, skillOf, treasuresInWords } from "./cards.js";
import { attackSum, clanHonor } from "./sums.js";

export function describe(action, { state, edition }) {
  const skill = (id) => skillOf(id, edition).name;
  switch (action.type) {
    case "visit_dojo":
      return "Train at the dojo";
    case "take_card":
      return `Take the ${action.card}`;
    case "draw_card":
      return "Draw from the deck";
    case "discard_card":
      return `Discard a ${action.card}`;
    case "learn_skill":
      return `Learn ${skill(action.skill)} for ${action.pay ? `a ${action.pay}` : "free"}`;
    case "bribe_envoy":
      return `Bribe the ${envoyName(action.envoy, edition)} with ${treasuresInWords(action.pay)}`;
    case "spread_rumor":
      return `Spread the ${rumorName(action.rumor, edition)} with ${treasuresInWords(action.pay)}`;
    case "raid":
      return `Raid house ${action.house} by ${action.approach}`;
    case "attack": {
      const extras = [
        ...(action.kickers ? [counted(action.kickers, "extra 3")] : []),
        ...action.skills.map(skill),
      ];
      const { total } = attackSum(action, state.raid.approach, edition);
      return `Attack with ${listed([`a ${action.card}`, ...extras])}${extras.length ? `, for ${total}` : ""}`;
    }
    case "give_up":
      return "Give up the fight";
    case "leave":
      return "Leave with the loot";
    case "banzai":
      return "Call banzai, and press on";
    case "keep_treasure":
      return `Keep the ${action.treasure}`;
    case "place_token":
      return `Give the house to ${CLANS[action.clan]}, for ${action.honor} honor`;
    case "switch_approach":
      return "Switch your approach";
    case "swap_treasure":
      return `Swap your ${action.give} for the ${action.red ? "red " : ""}${action.take}`;
    case "refresh_skill":
      return `Refresh ${skill(action.skill)}`;
    case "disguise":
      return `Disguise the ${envoyName(action.envoy, edition)}`;
    case "take_honor":
      return `Take ${clanHonor(state, state.scoring.clan)} honor`;
    case "take_rumor":
      return `Take the ${rumorName(action.rumor, edition)}`;
    default:
      return "Pass";
  }
}
