// Pieces are chosen by their place in a row, since a row may hold several alike.

export const toggled = (indexes, index) =>
  indexes.includes(index) ? indexes.filter((other) => other !== index) : [...indexes, index];

/** Places in `row` that hold the `wanted` items, each place once. */
export function placesOf(wanted, row) {
  const places = [];
  for (const item of wanted)
    places.push(row.findIndex((other, index) => other === item && !places.includes(index)));
  return places;
}
