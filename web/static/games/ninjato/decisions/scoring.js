import { html } from "../../../html.js";
import { Button } from "../../../widgets/button.js";
import { ordinal } from "../../../words.js";
import { CLANS } from "../cards.js";

export function disguise({ play }) {
  return {
    ask: "Disguise an envoy?",
    help: "Choose a masked envoy of yours. It counts once more in this scoring.",
    controls: html`<${Button} onClick=${play({ type: "pass" }).onPick}>No disguise<//>`,
    ownEnvoy: (envoy) => play({ type: "disguise", envoy }),
  };
}

export function reward({ state, play, effects }) {
  const { clan, place } = state.scoring;
  const honor = play({ type: "take_honor" });
  const worth = honor && effects({ type: "take_honor" }).honor;
  const wasted = worth === 0 && state.pavilion.length > 0;
  let help = "First place took the honor, so choose a free rumor from the pavilion.";
  if (wasted) help = "This clan holds no house, so it has no honor to give. Take a free rumor instead.";
  else if (honor && state.pavilion.length)
    help = "Take the honor, or a free rumor from the pavilion. Second place gets the other.";
  else if (honor) help = "The pavilion is empty, so only the honor is left.";
  return {
    ask: `You are ${ordinal(place)} with ${CLANS[clan]}`,
    help,
    focus: state.pavilion.length ? "pavilion" : undefined,
    controls:
      honor &&
      html`<${Button} kind=${wasted ? "quiet" : "primary"} onClick=${honor.onPick}>Take ${worth} honor<//>`,
    rumor: (rumor) => play({ type: "take_rumor", rumor }),
  };
}
