// Blocking and unblocking.

import { createStore } from "../store.js";
import { post, remove } from "./http.js";

/** Counts the changes made in this tab, for whatever must be read again after one. */
export const blocksChanged = createStore(0);

const changed = () => blocksChanged.set(blocksChanged.get() + 1);

export const block = (id) => post("/blocks", { username: id }, { tries: 3 }).then(changed);
export const unblock = (id) => remove(`/blocks/${id}`).then(changed);
