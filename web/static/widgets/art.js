// Drawings and icons, kept as SVG symbols in the files under art/.

import { classes, html } from "../html.js";

const SHEETS = ["icons", "ninjato", "strawberry-ninja"];

/** Copies the symbols into the page, where they need no further request and can take its colours. */
export async function loadArt() {
  const sheets = await Promise.all(
    SHEETS.map(async (name) => (await fetch(`/static/art/${name}.svg`)).text()),
  );
  for (const sheet of sheets) {
    const svg = new DOMParser().parseFromString(sheet, "image/svg+xml").documentElement;
    svg.setAttribute("class", "symbols");
    svg.setAttribute("aria-hidden", "true");
    document.body.append(svg);
  }
}

/** Art is decoration: whatever holds it carries the name. */
export function Art({ name, class: extra }) {
  return html`<svg class=${classes("art", extra)} aria-hidden="true"><use href=${`#${name}`} /></svg>`;
}

export function Icon({ name }) {
  return html`<${Art} name=${`icon-${name}`} class="icon" />`;
}
