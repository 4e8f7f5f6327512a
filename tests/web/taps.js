// Runs in the page before the client, so that taps.py can find its controls and tell what a tap did.

window.taps = (() => {
  const seen = { made: 0, heard: 0, writes: 0 };
  let requests = 0;
  let aimedAt;

  // The window hears of an event first, and the document before any element does.
  addEventListener("click", (event) => event.detail && seen.made++, true);
  for (const type of ["mousedown", "click"]) document.addEventListener(type, () => seen.heard++, true);

  const send = fetch;
  window.fetch = (url, options) => {
    if (options?.method && options.method !== "GET" && !url.endsWith("/stream-tickets")) seen.writes++;
    requests++;
    return send(url, options).finally(() => requests--);
  };

  const frame = () => new Promise(requestAnimationFrame);
  async function until(condition, what) {
    for (const end = Date.now() + 60_000; Date.now() < end; await frame()) {
      const found = condition();
      if (found) return found;
    }
    throw new Error(`Waited in vain for ${what}`);
  }

  const textOf = (control) => (control.ariaLabel ?? control.textContent).trim();

  /** Controls that differ only in a number or a player's name are of one kind, and so are a board's like pieces. */
  function kindOf(control) {
    if (control.matches(".piece, .cell, .matches a")) return control.className || "a match";
    return textOf(control)
      .replace(/\b(p[0-9a-f]{8}|guest-\d+)\b|\d+/g, "#")
      .replace(/\s+/g, " ");
  }

  function controls(within) {
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const all = (dialog ?? document).querySelectorAll(
      'button:enabled, a[href^="#"], summary, label:has(input[type=checkbox], input[type=radio])',
    );
    return [...all].filter((control) => control.checkVisibility() && (dialog || control.closest(within)));
  }

  return {
    async settle() {
      let calm = 0;
      const busy = () => requests || document.querySelector('.loading, [aria-busy="true"]');
      await until(() => (calm = busy() ? 0 : calm + 1) > 3, "the page to settle");
      return { ...seen, dialogs: document.querySelectorAll("dialog[open]").length };
    },

    kinds: (within) => [...new Set(controls(within).map(kindOf))],

    /** Scrolls to a control of that kind, fills in the text that its form needs, and answers its middle. */
    async aim(within, kind, text) {
      const control = await until(() => controls(within).find((each) => kindOf(each) === kind), kind);
      for (const field of control.type === "submit" ? (control.form?.elements ?? []) : []) {
        if (field.type !== "text" || field.value || !(field.required || field.ariaLabel)) continue;
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
      }
      for (const block of ["center", "start", "end"]) {
        control.scrollIntoView({ block, inline: "center" });
        await frame();
        const [box] = control.getClientRects();
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        aimedAt = { control, text: textOf(control) };
        if (control.contains(document.elementFromPoint(x, y))) return { x, y };
      }
      throw new Error(`Something covers ${kind}`);
    },

    /** After how long the control last aimed at may be pressed again, if it says so and is still the same. */
    repeatsAfter() {
      const { control, text } = aimedAt;
      const after = control.closest("[data-repeat-after]")?.dataset.repeatAfter;
      return after === "0" || (after && control.isConnected && textOf(control) === text)
        ? Number(after)
        : null;
    },

    made: () => seen.made,
    afterMore: (made) => until(() => seen.made > made, "a click").then(() => ({ ...seen })),
  };
})();
