// Evaluated in a page: what on it is too small to read or to touch, cut off, broken mid-word, or said by
// hover alone.

({ leastText, leastTarget, leastBoard }) => {
  const LONGEST_UNBROKEN = 20;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.getElementById("app");
  const faults = new Set();
  const report = (fault, element) => {
    const words = (element.ariaLabel ?? element.textContent).trim().slice(0, 30);
    const within = element.closest("[class]").getAttribute("class");
    faults.add(`${fault}: <${element.localName}> in .${within} "${words}"`);
  };
  const ancestry = (element) => (element === root ? [root] : [element, ...ancestry(element.parentElement)]);
  const isSeen = (element) =>
    element.checkVisibility() &&
    ancestry(element).every((each) => getComputedStyle(each).clipPath === "none");

  function boxesOf(text, from = 0, to = text.length) {
    const range = new Range();
    range.setStart(text, from);
    range.setEnd(text, to);
    return [...range.getClientRects()].filter(({ width }) => width > 0);
  }

  /** The box that text must stay in, unless it is meant to be scrolled to or cut short. */
  function frameOf(element) {
    for (const each of ancestry(element)) {
      const { overflowX, textOverflow, position } = getComputedStyle(each);
      if (textOverflow === "ellipsis" || each.matches(".scrolling")) return null;
      if (each.matches("svg")) continue;
      if (
        position === "fixed" ||
        overflowX !== "visible" ||
        each.matches(".button, .card, .tile, .approach, td, th")
      )
        return each;
    }
    return root;
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const element = text.parentElement;
    if (!text.data.trim() || !isSeen(element)) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    if (size < leastText) report(`text of ${size.toFixed(1)} px`, element);

    const frame = frameOf(element)?.getBoundingClientRect();
    if (frame && boxesOf(text).some(({ left, right }) => left < frame.left - 1 || right > frame.right + 1))
      report("sticks out", element);

    for (const { 0: word, index } of text.data.matchAll(/[\p{L}\d]+/gu)) {
      const lines = new Set(boxesOf(text, index, index + word.length).map(({ top }) => Math.round(top)));
      if (word.length <= LONGEST_UNBROKEN && lines.size > 1) report(`breaks "${word}"`, element);
    }
  }

  const inSentence = (element) =>
    getComputedStyle(element).display === "inline" && element.parentElement.innerText !== element.innerText;
  for (const control of root.querySelectorAll("a[href], button, input, select, summary, textarea")) {
    if (!isSeen(control) || inSentence(control)) continue;
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(width, height) < leastTarget - 0.1)
      report(`target of ${Math.round(width)} by ${Math.round(height)} px`, control);
  }

  // A touch on a seat's panel opens its holdings, which are drawn in full.
  for (const titled of root.querySelectorAll("[title]")) {
    const saidOtherwise =
      titled.closest("[data-explains], .player, .holdings") || root.innerText.includes(titled.title);
    if (isSeen(titled) && !saidOtherwise) report(`only hover says "${titled.title}"`, titled);
  }

  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");

  // What stays in place must leave enough of the window for the board, and must itself be in the window.
  const board = root.querySelector(".table:not(.side-open) .board > :first-child")?.getBoundingClientRect();
  const room = board && Math.round(Math.min(board.height, board.width));
  if (board && room < leastBoard) faults.add(`the board has ${room} px`);
  if (board && document.documentElement.scrollHeight > innerHeight) faults.add("the table scrolls");
  return [...faults];
};
