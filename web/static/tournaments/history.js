// What has been changed in a tournament, the latest first.

import { get } from "../client/http.js";
import { useLoad } from "../hooks.js";
import { html } from "../html.js";
import { Paged } from "../lobby/match-list.js";
import { Panel } from "../widgets/page.js";
import { listed, relative } from "../words.js";

const FIELDS = {
  seats: "the players at a table",
  matches_per_pairing: "the matches a pairing",
  entrants: "who may enter",
  ai: "the AI's entries",
  at_once: "a bot's matches at once",
  visibility: "who may see it",
  rated: "whether it is rated",
  starts_at: "the start",
  round_start: "how rounds start",
};
const DEPARTURES = {
  left: "left",
  removed: "was removed",
  absent: "was put out, after losing too often on time",
  disqualified: "was disqualified",
};
const WORDS = {
  edited: ({ fields }) => `Changed: ${listed(fields.map((field) => FIELDS[field] ?? `the ${field}`))}`,
  entered: ({ entrant }) => `${entrant.name} entered`,
  withdrawn: ({ entrant, reason }) => `${entrant.name} ${DEPARTURES[reason]}`,
  readmitted: ({ entrant }) => `${entrant.name} was taken back`,
  started: () => "It started",
  round_called: ({ round }) => `The organizer started round ${round}`,
  round_drawn: ({ round }) => `Round ${round} was drawn`,
  play_off_added: ({ round }) => `A level pairing of round ${round} went to a play-off`,
  match_aborted: () => "A match was called off",
  finished: () => "It finished",
  cancelled: () => "It was cancelled",
};

export function History({ tournament, invite }) {
  const page = useLoad(
    (signal) => get(`/tournaments/${tournament.id}/history`, { invite, limit: 10 }, { signal }),
    [tournament.version],
  ).value;
  if (!page?.results.length) return null;
  const row = (change) => html`
    <li key=${change.version}><span>${WORDS[change.type](change)}<small>${relative(change.at)}</small></span></li>
  `;
  return html`
    <${Panel} title="History">
      <${Paged} first=${page}>${(changes) => html`<ul class="rows">${changes.map(row)}</ul>`}<//>
    <//>
  `;
}
