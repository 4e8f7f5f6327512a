// Numbers, ids and times as people say them.

/** "gopher_hole" becomes "Gopher Hole". Editions name their cards by id alone. */
export const titled = (id) => id.replace(/[_-]+/g, " ").replace(/(^| )\S/g, (start) => start.toUpperCase());

export const counted = (count, noun, plural = `${noun}s`) => `${count} ${count === 1 ? noun : plural}`;

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

export const ordinal = (place) => ["1st", "2nd", "3rd"][place - 1] ?? `${place}th`;

const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

/** A setting, in the largest unit that divides it: "3 days", "90 seconds". */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0);
  return counted(seconds / size, unit);
}

/** Time left on a clock: "2d 4h", "3h 20m", "4:05". */
export function countdown(seconds) {
  const left = Math.max(0, Math.ceil(seconds));
  const [days, hours, minutes] = [left / 86400, (left / 3600) % 24, (left / 60) % 60].map(Math.floor);
  if (days) return `${days}d ${hours}h`;
  if (hours) return `${hours}h ${minutes}m`;
  return `${minutes}:${String(left % 60).padStart(2, "0")}`;
}

/** "5 minutes ago", "in 3 days". */
export function relative(time) {
  const seconds = (Date.parse(time) - Date.now()) / 1000;
  if (Math.abs(seconds) < 60) return "just now";
  const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size);
  return new Intl.RelativeTimeFormat("en").format(Math.round(seconds / size), unit);
}
