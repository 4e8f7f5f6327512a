// One reviewed move on the board, as its player saw it, with the better move ringed.

import { get, getAll } from "../client/http.js";
import { loadEdition } from "../client/matches.js";
import { useLoad, useTitle } from "../hooks.js";
import { html } from "../html.js";
import { Table } from "../match/table.js";
import { Button, LinkButton } from "../widgets/button.js";
import { Loaded, Page } from "../widgets/page.js";
import { showToast } from "../widgets/toast.js";
import { Chances } from "./chances.js";
import { tryAgain } from "./study.js";
import { Grade } from "./summary.js";

async function loadPosition({ match, invite }, move, signal) {
  const viewpoint = { seat: move.seat, invite };
  const [edition, before, events] = await Promise.all([
    loadEdition(match.game, match.edition, { signal }),
    get(`/matches/${match.id}`, { ...viewpoint, at: move.version - 1, include: "labels" }, { signal }),
    getAll(`/matches/${match.id}/events`, viewpoint, { signal }),
  ]);
  return { move, edition, before, events: events.filter((event) => event.version < move.version) };
}

function Step({ study, to, icon, label }) {
  const open = () => location.assign(study.linkTo(to));
  return html`<${Button} icon=${icon} aria-label=${label} disabled=${!to} data-repeat-after="0" onClick=${open} />`;
}

function Board({ study, shown: { move, edition, before, events } }) {
  const { match, errors } = study;
  const [{ action, label }] = move.best;
  useTitle(`Review of move ${study.numberOf(move)}`);
  const earlier = errors.findLast(({ version }) => version < move.version);
  const later = errors.find(({ version }) => version > move.version);
  const controls = html`
    <${Step} study=${study} icon="previous" label="Previous mistake" to=${earlier} />
    <${Step} study=${study} icon="next" label="Next mistake" to=${later} />
    <${Button} kind="primary" icon="fork" onClick=${() => tryAgain(study, move)}>Try it again<//>
  `;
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
    pointAt: { action, onPick: () => showToast(label) },
    notice: { ask: `${move.loss > 0 ? "Better" : "Best"}: ${label}`, seat: move.seat, controls },
  };
  const banner = html`
    <section class="review-banner" aria-label="Review">
      <div class="point-head">
        <h2>Move ${study.numberOf(move)}</h2>
        <${Grade} study=${study} move=${move} />
      </div>
      <p>Played: ${move.label}. ${move.why}</p>
    </section>
  `;
  const aside = html`
    <section class="side-box">
      <h2>Chance to win</h2>
      <${Chances} study=${study} label="Chance to win" cursor=${move} />
    </section>
  `;
  const tools = html`<${LinkButton} kind="tool" icon="back" href=${study.linkTo()}>Review<//>`;
  return html`<${Table} table=${table} tools=${tools} banner=${banner} aside=${aside} />`;
}

export function Position({ study, move }) {
  const loading = useLoad((signal) => loadPosition(study, move, signal), [move]);
  if (loading.value) return html`<${Board} study=${study} shown=${loading.value} />`;
  return html`<${Page} title="Review" narrow><${Loaded} from=${loading} /><//>`;
}
