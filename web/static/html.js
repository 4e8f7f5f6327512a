// The one module that knows where the view library lives.

import htm from "./vendor/htm.js";
import { useState } from "./vendor/preact-hooks.js";
import { h } from "./vendor/preact.js";

export { createContext, render } from "./vendor/preact.js";
export * from "./vendor/preact-hooks.js";

let ids = 0;

/** In place of Preact's, which can count from 0 again below a component that has redrawn by itself. */
export const useId = () => useState(() => `id-${++ids}`)[0];

/** JSX as a tagged template. Values are always set as text, never parsed as markup. */
export const html = htm.bind(h);

/** `classes("card", picked && "picked")` */
export const classes = (...names) => names.filter(Boolean).join(" ");
