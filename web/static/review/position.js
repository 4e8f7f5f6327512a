// One reviewed move on the board, as its player saw it: with the better move ringed, or to be tried again.

import { get, getAll } from "../client/http.js";
import { loadEdition } from "../client/matches.js";
import { useLoad, useTitle } from "../hooks.js";
import { classes, html, useState } from "../html.js";
import { mayPlayOn } from "../match/play-on.js";
import { Table } from "../match/table.js";
import { Button, LinkButton } from "../widgets/button.js";
import { Loaded, Page } from "../widgets/page.js";
import { showToast } from "../widgets/toast.js";
import { Chances } from "./chances.js";
import { playOn } from "./study.js";
import { Grade } from "./summary.js";

const CHOICES_SHOWN = 5;

async function loadPosition({ match, invite, isCurrent }, move, signal) {
  const viewpoint = { seat: move.seat, invite };
  const path = `/matches/${match.id}`;
  const [edition, before, events, decision] = await Promise.all([
    loadEdition(match.game, match.edition, { signal }),
    get(path, { ...viewpoint, at: move.version - 1, include: "labels" }, { signal }),
    getAll(`${path}/events`, viewpoint, { signal }),
    isCurrent && get(`${path}/review/moves/${move.version}`, { invite }, { signal }),
  ]);
  return {
    move,
    edition,
    before,
    events: events.filter((event) => event.version < move.version),
    played: events.find((event) => event.version === move.version).action,
    choices: decision?.actions ?? [],
  };
}

function Steps({ study, move }) {
  const step = (icon, label, to) => html`
    <${Button}
      icon=${icon}
      aria-label=${label}
      disabled=${!to}
      data-repeat-after="0"
      onClick=${() => location.assign(study.linkTo(to))}
    />
  `;
  const earlier = (moves) => moves.findLast(({ version }) => version < move.version);
  const later = (moves) => moves.find(({ version }) => version > move.version);
  return [
    step("first", "Previous mistake", earlier(study.errors)),
    step("previous", "Previous decision", earlier(study.decisions)),
    step("next", "Next decision", later(study.decisions)),
    step("last", "Next mistake", later(study.errors)),
  ];
}

function Choices({ study, choices }) {
  const shown = choices.filter(({ played }, place) => played || place < CHOICES_SHOWN);
  return html`
    <section class="side-box">
      <h2>The best choices</h2>
      <ol class="choices">
        ${shown.map(
          (choice) => html`
            <li>
              <span>${choice.label}${choice.played && html` <span class="tag">played</span>`}</span>
              <${Grade} study=${study} move=${choice} />
            </li>
          `,
        )}
      </ol>
    </section>
  `;
}

/** The words are marked as the pieces are, so that a move with no piece, such as banzai, is marked too. */
const marked = (kind, words) => html`<span class=${classes("pointed", kind)}>${words}</span>`;

function showing(study, { move, played }) {
  const [{ action, label }] = move.best;
  const retry = html`<${LinkButton} kind="primary" href=${study.linkTo(move, true)}>Try it again<//>`;
  return {
    pointAt: [
      { action, mark: "better", onPick: () => showToast(label) },
      { action: played, mark: "played", onPick: () => showToast(`Played: ${move.label}`) },
    ],
    notice: {
      ask: marked("better", `${move.loss > 0 ? "Better" : "Best"}: ${label}`),
      help: marked("played", `Played: ${move.label}`),
      seat: move.seat,
      controls: html`<${Steps} study=${study} move=${move} />${study.isCurrent && retry}`,
    },
  };
}

function asking({ before, choices }, onTried) {
  const wanted = (action) => (choice) => JSON.stringify(choice.action) === JSON.stringify(action);
  return {
    legal: before.legal_actions,
    labels: before.labels,
    act: (action) => onTried(choices.find(wanted(action))),
  };
}

function comparison(tried, move, unit) {
  const gain = move.loss - tried.loss;
  if (tried.played) return "That is the move that was played";
  if (unit.scaled(gain) === 0) return "That is as good as the move played";
  const by = `by ${unit.figure(gain)} ${unit.name}`;
  return gain > 0 ? `Better than the move played, ${by}` : `Worse than the move played, ${by}`;
}

function answering(study, { move }, tried, again) {
  const found = tried.grade === "best";
  return {
    pointAt: [{ action: tried.action, mark: "played", onPick: () => showToast(tried.label) }],
    notice: {
      ask: comparison(tried, move, study.unit),
      help: html`<${Grade} study=${study} move=${tried} />: ${tried.label}`,
      seat: move.seat,
      controls: html`
        <${Button} kind=${!found && "primary"} onClick=${again}>Try another<//>
        <${LinkButton} href=${study.linkTo(move)}>Show the best<//>
        <${LinkButton} kind=${found && "primary"} href=${study.linkTo()}>Back to the review<//>
      `,
    },
  };
}

function Board({ study, shown, retrying }) {
  const { match, invite } = study;
  const { move, edition, before, events, choices } = shown;
  const [tried, setTried] = useState(null);
  useTitle(`Review of move ${study.numberOf(move)}`);
  const retry = () => (tried ? answering(study, shown, tried, () => setTried(null)) : asking(shown, setTried));
  const table = {
    match,
    edition,
    events,
    version: before.version,
    state: before.state,
    prompt: before.prompt,
    summary: before.summary,
    viewer: move.seat,
    toAct: move.seat,
    legal: [],
    labels: [],
    skew: null,
    notice: null,
    ...(retrying ? retry() : showing(study, shown)),
  };
  const banner = html`
    <section class="review-banner" aria-label="Review">
      <div class="point-head">
        <h2>Move ${study.numberOf(move)}</h2>
        <${Grade} study=${study} move=${move} />
      </div>
      <p>${retrying ? `Played: ${move.label}. Make another move, and it will be graded.` : move.why}</p>
    </section>
  `;
  const aside = html`
    ${!retrying && choices.length > 0 && html`<${Choices} study=${study} choices=${choices} />`}
    <section class="side-box">
      <h2>Chance to win</h2>
      <${Chances} study=${study} label="Chance to win" cursor=${move} />
    </section>
  `;
  const tools = html`
    <${LinkButton} kind="tool" icon="back" href=${study.linkTo()}>Review<//>
    ${mayPlayOn(match, invite) && html`<${Button} kind="tool" icon="fork" onClick=${() => playOn(study, move)}>Play on<//>`}
  `;
  // The key drops a move that was half put together in the last try.
  const key = retrying && !tried ? "asking" : "showing";
  return html`<${Table} key=${key} table=${table} tools=${tools} banner=${banner} aside=${aside} />`;
}

export function Position({ study, move, retrying }) {
  const loading = useLoad((signal) => loadPosition(study, move, signal), [move]);
  const shown = loading.value;
  if (!shown) return html`<${Page} title="Review" narrow><${Loaded} from=${loading} /><//>`;
  const key = retrying ? `retry ${shown.move.version}` : "show";
  return html`<${Board} key=${key} study=${study} shown=${shown} retrying=${retrying} />`;
}
