// A pairing's matches, each as a link to its replay or to the match being played.

import { html } from "../html.js";
import { link } from "../router.js";
import { Icon } from "../widgets/art.js";
import { listed } from "../words.js";
import { score } from "./terms.js";

/** As the entrant with the id `of` sees them. */
export function Results({ pairing, of, invite }) {
  const place = pairing.entrants.findIndex((entrant) => entrant.id === of);
  const rivals = listed(pairing.entrants.filter((entrant) => entrant.id !== of).map(({ name }) => name));
  const who = `${pairing.entrants[place].name} against ${rivals}`;

  function result({ id, status, points }) {
    if (status === "waiting") return html`<span class="result" role="img" aria-label="To be played">·</span>`;
    if (status === "running") {
      return html`
        <a class="result live" href=${link(`/matches/${id}`, { invite })} aria-label=${`Watch ${who}`}>
          <${Icon} name="eye" />
        </a>
      `;
    }
    if (status === "walkover") {
      const [sign, label] = points[place] ? ["+", "Won by walkover"] : ["−", "Lost by walkover"];
      return html`<span class="result" role="img" aria-label=${label} title=${label}>${sign}</span>`;
    }
    const shown = status === "void" ? "void" : score(points[place]);
    return html`
      <a class="result" href=${link(`/matches/${id}`, { at: 0, invite })} aria-label=${`${shown}: replay ${who}`}>
        ${shown}
      </a>
    `;
  }

  return html`<span class="results">${pairing.matches.map(result)}</span>`;
}

export function ResultsLegend() {
  return html`
    <p class="muted legend">
      A score opens that match's replay, and an eye a match being played. + and − are walkovers.
    </p>
  `;
}
