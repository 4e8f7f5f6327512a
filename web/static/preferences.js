// What this browser remembers about how its user likes to play.

import { persistentStore } from "./store.js";

/** "light", "dark", or "auto" to follow the system. */
export const theme = persistentStore("tatami.theme", "auto");

/** Milliseconds that each of the others' moves stays on show. */
export const pace = persistentStore("tatami.pace", 1100);

export const PACES = [
  [2000, "Slow"],
  [1100, "Normal"],
  [450, "Fast"],
  [0, "Instant"],
];

const applyTheme = () => (document.documentElement.dataset.theme = theme.get());
theme.watch(applyTheme);
applyTheme();
