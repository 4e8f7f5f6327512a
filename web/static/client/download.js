/** Saves a value as a JSON file. A plain link could not carry the token that fetching it needed. */
export function download(name, value, indent) {
  const href = URL.createObjectURL(
    new Blob([JSON.stringify(value, null, indent)], { type: "application/json" }),
  );
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
