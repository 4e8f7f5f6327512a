// A review's values as a player reads them.

/** Units of which a whole game holds about one. A player reads them in hundredths. */
const POINTS = {
  catches: "A point is one per cent of the chance to catch the Ninja in a hunt, so a catch is 100.",
  wins: "A point is one per cent of the chance to win, so a win is 100.",
};

export function unitOf(unit) {
  const note = POINTS[unit];
  const name = note ? "points" : unit;
  const scaled = (value, digits = 1) => Number((value * (note ? 100 : 1)).toFixed(digits));
  const figure = (value, digits = 1) => Math.abs(scaled(value, digits)).toFixed(digits);
  const change = (value) => `${["−", "", "+"][Math.sign(scaled(value)) + 1]}${figure(value)}`;
  /** To the decimal that is shown, and still in the review's own unit. */
  const rounded = (value) => scaled(value) / (note ? 100 : 1);
  return { name, note, scaled, rounded, figure, change };
}
