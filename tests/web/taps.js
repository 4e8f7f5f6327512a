// Runs in the page before the client, so that taps.py can find its controls and tell what a tap did.

window.taps = (() => {
  const seen = { made: 0, heard: 0, writes: 0 };
  let requests = 0;

  // The window hears of an event first, and the document before any element does.
  addEventListener("click", (event) => event.detail && seen.made++, true);
  for (const type of ["mousedown", "click"]) document.addEventListener(type, () => seen.heard++, true);

  const send = fetch;
  window.fetch = (url, options) => {
    if (options?.method && options.method !== "GET" && !url.endsWith("/stream-tickets")) seen.writes++;
    // A long poll is no sign that the page is busy.
    if (/[?&]wait=/.test(url)) return send(url, options);
    requests++;
    return send(url, options).finally(() => requests--);
  };

  const frame = () => new Promise(requestAnimationFrame);
  async function until(condition, what) {
    for (const end = Date.now() + 15_000; Date.now() < end; await frame()) {
      const found = condition();
      if (found) return found;
    }
    throw new Error(`Waited in vain for ${what}`);
  }

  const textOf = (control) => (control.dataset.name ?? control.ariaLabel ?? control.textContent).trim();

  /** The guard cannot tell one of these from another, so one in each scene stands for the rest. */
  const ALIKE = { "a link": "a", "a choice": "label:has([type=radio])", "a tab": ".place-tabs button" };

  /** Controls that differ only in a number or a player's name are of one kind, and so are a board's like pieces. */
  function kindOf(control) {
    const alike = Object.keys(ALIKE).find((kind) => control.matches(ALIKE[kind]));
    if (alike) return alike;
    if (control.matches(".piece, .cell")) return control.className;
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

  const kinds = (within) => [...new Set(controls(within).map(kindOf))];
  const dialogs = () => [...document.querySelectorAll("dialog[open]")];

  async function settle() {
    let calm = 0;
    const busy = () => requests || document.querySelector('.loading, [aria-busy="true"]');
    await until(() => (calm = busy() ? 0 : calm + 1) > 2, "the page to settle");
  }

  /** Scrolls to a control of that kind, fills in the text that its form needs, and answers it with its middle. */
  async function aim(within, kind, text) {
    const control = await until(() => controls(within).find((each) => kindOf(each) === kind), kind);
    for (const field of control.type === "submit" ? (control.form?.elements ?? []) : []) {
      if (field.type !== "text" || field.value || !(field.required || field.ariaLabel)) continue;
      field.value = text;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      await frame();
    }
    for (const block of ["nearest", "center", "start", "end"]) {
      control.scrollIntoView({ block, inline: block, behavior: "instant" });
      const [box] = control.getClientRects();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      if (control.contains(document.elementFromPoint(x, y))) return { control, x, y };
    }
    throw new Error(`Something covers ${kind}`);
  }

  /** What a tap comes to, on whatever lies at that spot now. Answers whether the page heard of it. */
  function press({ x, y }, at) {
    const before = seen.heard;
    const target = document.elementFromPoint(x, y);
    for (const type of ["mousedown", "click"]) {
      const event = new MouseEvent(type, {
        bubbles: true,
        cancelable: true,
        detail: 1,
        clientX: x,
        clientY: y,
      });
      target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: at }));
    }
    return seen.heard > before;
  }

  async function tap(within, kind, text) {
    const spot = await aim(within, kind, text);
    const first = { ...spot, name: textOf(spot.control), dialogs: dialogs().length, at: performance.now() };
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Shift", bubbles: true }));
    if (!press(spot, first.at)) throw new Error(`A first tap on ${kind} was dropped`);
    await settle();
    return first;
  }

  /** How soon the control may be pressed again, if it says so and is still the same. */
  function repeatsAfter({ control, name }) {
    const after = control.closest("[data-repeat-after]")?.dataset.repeatAfter;
    const same = control.isConnected && textOf(control) === name;
    return after === "0" || (after && same) ? Number(after) : Infinity;
  }

  return {
    settle,
    kinds,

    async go(route) {
      location.hash = route;
      await settle();
    },

    /** Replaces all that is stored, and tells the client as another tab would. */
    async store(items) {
      const before = { ...localStorage };
      localStorage.clear();
      Object.assign(localStorage, items);
      for (const key in { ...before, ...items })
        if (before[key] !== items[key]) dispatchEvent(new StorageEvent("storage", { key }));
      await settle();
    },

    /** Taps each kind of control on the path, and the last again after each gap. Then closes what that opened. */
    async doubleTap(within, path, gaps, text) {
      const before = { writes: seen.writes, address: location.hash, kinds: kinds(within).join() };
      let first;
      for (const kind of path) first = await tap(within, kind, text);
      const heardAfter = gaps.filter((gap) => gap < repeatsAfter(first) && press(first, first.at + gap));
      const opened = dialogs().length > first.dialogs ? kinds(within) : [];
      if (dialogs().length) {
        for (const dialog of dialogs().reverse()) dialog.close();
        await settle();
      }
      document.querySelector(".toast > button")?.click();
      const left = location.hash !== before.address || kinds(within).join() !== before.kinds;
      return { heardAfter, opened, left, written: seen.writes > before.writes };
    },

    textAt: ({ x, y }) => textOf(document.elementFromPoint(x, y)),
    made: () => seen.made,
    afterMore: (made) => until(() => seen.made > made, "a click"),
  };
})();
