// A phone shows one place of the town at a time, and the others are a swipe or a tab away.

import { classes, html, useLayoutEffect, useState } from "../../html.js";
import { useTable } from "../../match/context.js";
import { Art } from "../../widgets/art.js";
import { titled } from "../../words.js";

/** In the town's order, each with its drawing and the actions that are taken there. */
const PLACES = [
  ["houses", "strength", ["raid"]],
  ["dojo", "dojo", ["visit_dojo", "draw_card", "take_card"]],
  ["sensei", "sensei", ["learn_skill"]],
  ["palace", "palace", ["bribe_envoy"]],
  ["pavilion", "pavilion", ["spread_rumor", "take_rumor"]],
];

/** `town` is a ref to what is swiped. A place where there is something to do is ringed, as a piece is. */
export function PlaceTabs({ town }) {
  const { legal, state } = useTable();
  const [current, setCurrent] = useState(0);
  useLayoutEffect(() => {
    const pages = town.current;
    const follow = () => setCurrent(Math.round(pages.scrollLeft / pages.clientWidth));
    pages.addEventListener("scroll", follow);
    return () => pages.removeEventListener("scroll", follow);
  }, []);

  const scene = (state.raid && "Raid") || (state.scoring && "Clans");
  return html`
    <nav class="place-tabs" aria-label="Places">
      ${PLACES.map(
        ([name, art, types], at) => html`
          <button
            type="button"
            class=${classes(`to-${name}`, legal.some(({ type }) => types.includes(type)) && "open")}
            aria-current=${at === current}
            onClick=${() => town.current.scrollTo({ left: at * town.current.clientWidth })}
          >
            <${Art} name=${art} />${(at === 0 && scene) || titled(name)}
          </button>
        `,
      )}
    </nav>
  `;
}
