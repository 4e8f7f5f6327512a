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
  let help = "First place took the honor, so choose a free rumor from the pavilion.";
  if (honor && state.pavilion.length)
    help = "Take the honor, or a free rumor from the pavilion. Second place gets the other.";
  else if (honor) help = "The pavilion is empty, so only the honor is left.";
  return {
    ask: `You are ${ordinal(place)} with ${CLANS[clan]}`,
    help,
    focus: "pavilion",
    controls:
      honor &&
      html`
        <${Button} kind="primary" onClick=${honor.onPick}>Take ${effects({ type: "take_honor" }).honor} honor<//>
      `,
    rumor: (rumor) => play({ type: "take_rumor", rumor }),
  };
}
