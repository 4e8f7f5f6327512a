import { get } from "./http.js";

const FILE_WITHIN_SECONDS = 1800;

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves a value as a JSON file. A plain link could not carry the token that fetching it needed. */
export function download(name, value, indent) {
  save(name, new Blob([JSON.stringify(value, null, indent)], { type: "application/json" }));
}

/** Saves a route's answer as it comes. */
export async function saveFrom(name, path, query) {
  save(name, new Blob([(await get(path, query, { timeout: FILE_WITHIN_SECONDS })) ?? ""]));
}
