// The one guard against the second half of a double tap, for every button, link and dialog.
//
// A page can change between two taps, and the second would then press whatever had come to lie under the
// finger. So a tap is dropped if it comes soon after the last, and at the same spot. Keys are never dropped.
// A control that is meant to be pressed again says how soon, in `data-repeat-after` on itself or around it.

const AFTER_TAP_MS = 800;
/** Nobody can have aimed at what appeared as lately as this, however slow the server was to bring it. */
const AFTER_CHANGE_MS = 300;
const WATCH_MS = 5000;
const FINGER_PX = 24;
const MOUSE_PX = 12;
const PRESSABLE = "button, a, label, summary";

/** The last tap that counted: its time and place, what it hit, and what has lain there since. */
let last = null;
let dropping = false;

/** A control whose label changes when it is pressed, as a deck's count does, keeps one name in `data-name`. */
const nameOf = (control) => control.dataset.name ?? control.getAttribute("aria-label") ?? control.textContent;

/** Preact may give one element a new job, so a control is known by its name too. */
function thingAt(target) {
  const element = target.closest(`${PRESSABLE}, select`) ?? target;
  const pressable = element.matches(PRESSABLE);
  return {
    element,
    name: pressable ? nameOf(element) : null,
    repeatAfter: pressable
      ? Number(element.closest("[data-repeat-after]")?.dataset.repeatAfter ?? AFTER_TAP_MS)
      : 0,
  };
}

/** A stepper may be drawn anew at each step. */
const isSame = (one, other) =>
  one.name === other.name && (one.element === other.element || (one.name !== null && one.repeatAfter === 0));

const distance = (event) => Math.hypot(event.clientX - last.x, event.clientY - last.y);
const covers = (box, x, y) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

/** The buttons beside one, as cards are in a hand. A quick finger may go on to them. */
function neighbours({ element }) {
  if (!element.matches("button")) return [];
  return [...element.parentElement.children]
    .filter((other) => other !== element && other.matches("button"))
    .map((other) => ({ ...thingAt(other), box: other.getBoundingClientRect() }));
}

function guardedUntil(thing) {
  if (isSame(thing, last.hit)) return last.at + thing.repeatAfter;
  return Math.max(last.at + AFTER_TAP_MS, last.changedAt + AFTER_CHANGE_MS);
}

function isSecondTap(event, thing) {
  if (!last || distance(event) > FINGER_PX) return false;
  const aimedAt = (other) => isSame(thing, other) && covers(other.box, event.clientX, event.clientY);
  if (last.neighbours.some(aimedAt)) return false;
  // The system's own count of clicks knows whether its user has asked for more time.
  const doubleClick = event.detail === 2 && thing.repeatAfter > 0;
  return doubleClick || event.timeStamp < guardedUntil(thing);
}

/** Marks a control as disabled while it is guarded, for whatever reads the page rather than looks at it. */
function mark(thing) {
  last.unmark?.();
  const { element } = thing;
  const wait = guardedUntil(thing) - performance.now();
  if (wait <= 0 || !element.matches("button, a") || element.hasAttribute("aria-disabled")) return;
  const tap = last;
  const timer = setTimeout(() => tap.unmark(), wait);
  element.setAttribute("aria-disabled", "true");
  tap.unmark = () => {
    clearTimeout(timer);
    element.removeAttribute("aria-disabled");
    tap.unmark = null;
  };
}

const changes = new MutationObserver(() => {
  if (performance.now() > last.at + WATCH_MS) return changes.disconnect();
  const thing = thingAt(document.elementFromPoint(last.x, last.y) ?? document.body);
  if (!isSame(thing, last.under)) Object.assign(last, { under: thing, changedAt: performance.now() });
  mark(thing);
});

function forget() {
  changes.disconnect();
  last?.unmark?.();
  last = null;
}

function remember({ timeStamp: at, clientX: x, clientY: y }, hit) {
  forget();
  last = { at, x, y, hit, under: hit, changedAt: 0, neighbours: neighbours(hit) };
  changes.observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["aria-label", "aria-pressed", "disabled"],
  });
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// A tap of a finger is a mousedown and a click too. Those of keys, scripts and screen readers have no `detail`.
function pressed(event) {
  if (!event.detail || event.button !== 0) return;
  const thing = thingAt(event.target);
  dropping = isSecondTap(event, thing);
  if (dropping) drop(event);
  else remember(event, thing);
}

function clicked(event) {
  if (!event.detail) return;
  if (dropping) drop(event);
  else if (last) mark(last.under);
}

/** A mouse that has left the spot is being aimed afresh. */
function moved(event) {
  if (last && event.pointerType === "mouse" && distance(event) > MOUSE_PX) forget();
}

export function guardSecondTaps() {
  addEventListener("mousedown", pressed, true);
  addEventListener("click", clicked, true);
  addEventListener("pointermove", moved, true);
  addEventListener("keydown", forget, true);
}
