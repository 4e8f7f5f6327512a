// Any position of a match, from any viewpoint that the caller may take.

import { get, getAll, session } from "../client/http.js";
import { downloadExport, hasEnded, loadEdition } from "../client/matches.js";
import { GAMES } from "../games/catalog.js";
import { useLoad, useTitle } from "../hooks.js";
import { html, useEffect, useLayoutEffect, useState } from "../html.js";
import { link, replace } from "../router.js";
import { Button, LinkButton } from "../widgets/button.js";
import { LineChart } from "../widgets/chart.js";
import { DialogButton } from "../widgets/dialog.js";
import { Select } from "../widgets/form.js";
import { Loaded, Page } from "../widgets/page.js";
import { ending } from "./ending.js";
import { PositionLink } from "./links.js";
import { mayPlayOn, PlayOn } from "./play-on.js";
import { seatName } from "./seat.js";
import { Table } from "./table.js";
import { Transport } from "./transport.js";

/** Browsers limit how often a page may rewrite its address. */
const ADDRESS_DELAY_MS = 300;

/** The viewpoints on offer, the default first. Seats that share a screen get none of their own. */
function viewpoints(match, botSeats) {
  const seats = (numbers) => numbers.map((seat) => [String(seat), seatName(match, seat)]);
  const spectator = ["spectator", "A spectator"];
  if (hasEnded(match)) return [["all", "Everything"], ...seats([...match.seats.keys()]), spectator];
  return [...seats(match.your_seats.length === 1 ? match.your_seats : botSeats), spectator];
}

/** The seats of the caller's bot, which they may look from if it is their only account in the match. */
async function findBotSeats(match, signal) {
  const onlyWatches = session.get()?.account.kind === "player" && !match.your_seats.length;
  if (hasEnded(match) || !onlyWatches || !match.seats.some((seat) => seat.kind === "bot")) return [];
  const bots = await getAll("/bots", {}, { signal });
  const seated = bots.filter(({ id }) => match.seats.some((seat) => seat.account_id === id));
  if (seated.length !== 1) return [];
  return [...match.seats.keys()].filter((seat) => match.seats[seat].account_id === seated[0].id);
}

async function loadRecord(id, { seat: wanted, invite }, signal) {
  const match = await get(`/matches/${id}`, { invite }, { signal });
  const choices = viewpoints(match, await findBotSeats(match, signal));
  const offered = choices.map(([value]) => value);
  const seat = offered.includes(wanted) ? wanted : offered[0];
  const [edition, events] = await Promise.all([
    loadEdition(match.game, match.edition, { signal }),
    getAll(`/matches/${id}/events`, { include: "state,labels", seat, invite }, { signal }),
  ]);
  return { match, edition, events, choices, seat, frames: events.filter((event) => event.state) };
}

function Tools({ match, frame, query }) {
  const path = `/matches/${match.id}`;
  const share = () => html`<${PositionLink} match=${match} at=${frame.version} seat=${query.seat} />`;
  const playOn = () => html`<${PlayOn} match=${match} frame=${frame} />`;
  return html`
    <${LinkButton} kind="tool" icon="back" href=${link(path, { invite: query.invite })}>
      ${hasEnded(match) ? "Result" : "Back to the match"}
    <//>
    <${DialogButton} kind="tool" icon="link" title="Link to this position" content=${share}>Link<//>
    ${
      hasEnded(match) &&
      mayPlayOn(match, query.invite) &&
      html`
        <${DialogButton}
          kind="tool"
          icon="fork"
          title="Play on from here"
          disabled=${frame.active === null}
          content=${playOn}
        >
          Play on
        <//>
      `
    }
    ${
      hasEnded(match) &&
      html`<${Button} kind="tool" icon="download" onClick=${() => downloadExport(match, query.invite)}>Export<//>`
    }
  `;
}

function Viewer({ record: { match, edition, events, choices, frames, seat }, query }) {
  const game = GAMES[match.game];
  const path = `/matches/${match.id}`;
  const last = frames.length - 1;
  const stepAt = (version) =>
    Math.max(
      0,
      frames.findLastIndex((frame) => frame.version <= Number(version)),
    );
  const [step, setStep] = useState(() => stepAt(query.at));
  const seek = (move) => setStep((at) => Math.min(last, Math.max(0, move(at))));
  const frame = frames[step];
  useTitle(`Replay · ${game.name}`);

  useLayoutEffect(() => setStep(stepAt(query.at)), [query]);
  useEffect(() => {
    const here = link(path, { ...query, at: frame.version });
    // The reader may have left in the meantime, and must not be brought back.
    const from = location.hash;
    const timer = setTimeout(
      () => location.hash === from && history.replaceState(null, "", here),
      ADDRESS_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [frame, query]);

  const table = {
    match,
    edition,
    events: events.filter((event) => event.version <= frame.version),
    version: frame.version,
    state: frame.state,
    toAct: frame.active,
    prompt: frame.prompt,
    summary: frame.summary,
    viewer: seat === "spectator" ? null : seat === "all" ? seat : Number(seat),
    legal: [],
    labels: [],
    skew: null,
    notice: step === last && hasEnded(match) ? ending(match) : null,
  };
  const transport = html`
    <${Transport} step=${step} last=${last} seek=${seek}>
      <${Select}
        label="See"
        options=${choices}
        value=${seat}
        onChange=${(choice) => replace(path, { ...query, at: frame.version, seat: choice })}
      />
    <//>
  `;
  const chart =
    game.chart &&
    html`
      <section class="side-box">
        <h2>${game.chart.title}</h2>
        <${LineChart}
          label=${game.chart.title}
          lines=${match.seats.map((_, index) => frames.map(({ state }) => game.chart.value(state, index)))}
          cursor=${step}
          onPick=${(picked) => seek(() => picked)}
        />
      </section>
    `;
  const tools = html`<${Tools} match=${match} frame=${frame} query=${query} />`;
  return html`<${Table} table=${table} tools=${tools} banner=${transport} aside=${chart} />`;
}

export function Replay({ id, query }) {
  const record = useLoad((signal) => loadRecord(id, query, signal), [id, query.seat, query.invite]);
  if (record.value?.frames.length && GAMES[record.value.match.game]) {
    return html`<${Viewer} record=${record.value} query=${query} />`;
  }
  return html`
    <${Page} title="Replay" narrow>
      <${Loaded} from=${record}>${() => html`<p class="empty">This match has no position to show.</p>`}<//>
    <//>
  `;
}
