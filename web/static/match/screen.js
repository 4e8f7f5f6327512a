import { useStore } from "../hooks.js";
import { createStore } from "../store.js";

// The stylesheets have the same query.
const PHONE = matchMedia("(width <= 44rem), (width <= 65.99rem) and (height <= 30rem)");
const phone = createStore(PHONE.matches);
PHONE.addEventListener("change", ({ matches }) => phone.set(matches));

/** Whether the window is a phone's, upright or on its side. */
export const usePhone = () => useStore(phone);
