// What the client makes of a game that it has no drawings for, from what `GET /games` says of it.

import { Board, Standing } from "./board.js";
import { optionFields, resolved } from "./options.js";

export const plainGame = ({ name, summary, min_seats, max_seats, competitive, schemas }) => ({
  name,
  pitch: summary,
  cover: "/static/art/cover-plain.svg",
  seats: [min_seats, max_seats],
  competitive,
  hasSecrets: true,
  fixedCards: !Object.keys(resolved(schemas.edition).properties ?? {}).length,
  Board,
  Standing,
  Options: optionFields(schemas.options),
});
