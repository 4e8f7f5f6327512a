// The moderators' page: reports with their evidence, accounts, and the log.

import { logInLink, mayLogIn } from "../account/returning.js";
import { get, session } from "../client/http.js";
import { hasEnded } from "../client/matches.js";
import { useInterval, useLoad, useStore } from "../hooks.js";
import { html } from "../html.js";
import { MatchRows, Paged } from "../lobby/match-list.js";
import { REASONS } from "../people/person.js";
import { go, link } from "../router.js";
import { Choice, Field, Form, isBusy } from "../widgets/form.js";
import { Loaded, Page } from "../widgets/page.js";
import { counted, listed, relative, titled } from "../words.js";
import { Accuracy } from "./accuracy.js";
import { AccountActions, ActionButton, lastAction, nameOf } from "./actions.js";

const REFRESH_MS = 5000;

const VIEWS = [
  ["open", "Reports"],
  ["closed", "Closed"],
  ["accounts", "Accounts"],
  ["log", "Log"],
];

const DEEDS = {
  ban: "banned",
  lift_ban: "lifted the ban on",
  rename: "took the name of",
  remove_message: "removed a message of",
  abort_match: "aborted",
  void_results: "voided the results of",
  close_report: "closed a report about",
  appoint: "appointed",
  dismiss: "dismissed",
  create_account: "made the account of",
  reset_password: "reset the password of",
};

function List({ path, query, empty, live, children }) {
  const inputs = [JSON.stringify(query), useStore(lastAction)];
  const page = useLoad((signal) => get(path, { limit: 20, ...query }, { signal }), inputs);

  // Reading the list again drops its further pages, so that waits for a change in the first.
  async function refresh() {
    if (document.hidden || !navigator.onLine || isBusy()) return;
    const now = await get(path, { limit: 20, ...query }, { tries: 1 }).catch(() => null);
    const ids = (list) => list?.results.map(({ id }) => id).join();
    if (now && ids(now) !== ids(page.value) && !isBusy()) page.reload();
  }

  useInterval(refresh, live ? REFRESH_MS : null, [page.value]);
  const rows = (results) => (results.length ? children(results) : html`<p class="empty">${empty}</p>`);
  return html`<${Loaded} from=${page}>${(first) => html`<${Paged} first=${first}>${rows}<//>`}<//>`;
}

/** A banned or erased account has no profile. */
function Name({ account }) {
  if (!account?.username || account.suspended) return html`<b>${nameOf(account)}</b>`;
  return html`<a href=${link(`/players/${account.id}`)}><b>${account.username}</b></a>`;
}

function Report({ report }) {
  const { id, account, reporter, reason, text, username, message, message_id: messageId, match } = report;
  const [name, open] = [nameOf(account), report.status === "open"];
  return html`
    <section class="panel report" aria-label=${`Report about ${name}`}>
      <div class="panel-head">
        <h2><${Name} account=${account} /></h2>
        <div class="buttons">
          ${account.suspended && html`<span class="tag">Banned</span>`}
          <span class="tag">${new Map(REASONS).get(reason)}</span>
        </div>
      </div>
      <p class="muted">
        Reported by <${Name} account=${reporter} /> ${relative(report.created_at)}
        ${username && username !== account.username ? html`, under the name <b>${username}</b>.` : "."}
      </p>
      ${text && html`<p class="words" dir="auto">${text}</p>`}
      ${message && html`<blockquote class="quoted" dir="auto">${message}</blockquote>`}
      ${
        match &&
        (match.visibility === "private"
          ? html`<p class="muted">In a private match of ${listed(match.seats.map((seat) => seat.label))}.</p>`
          : html`<${MatchRows} matches=${[match]} />`)
      }
      ${open && reason === "cheating" && html`<${Accuracy} reportId=${id} name=${name} />`}
      <div class="buttons">
        ${report.message_stands && html`<${ActionButton} type="remove_message" target=${messageId} about=${name} />`}
        ${match && !hasEnded(match) && html`<${ActionButton} type="abort_match" target=${match.id} about=${name} />`}
        <${AccountActions} account=${account} rated=${reason === "cheating"} />
        ${open && html`<${ActionButton} type="close_report" target=${id} about=${name} />`}
      </div>
    </section>
  `;
}

function Reports({ status }) {
  const empty = status === "open" ? "No report is waiting." : "No report has been closed.";
  return html`
    <${List} path="/moderation/reports" query=${{ status }} live=${status === "open"} empty=${empty}>
      ${(reports) => reports.map((report) => html`<${Report} key=${report.id} report=${report} />`)}
    <//>
  `;
}

function AccountRow({ account }) {
  const facts = [
    `${account.moderator ? "Moderator" : titled(account.kind)}, joined ${relative(account.created_at)}`,
    account.suspended && "Banned",
    account.open_reports > 0 && counted(account.open_reports, "open report"),
    account.former_names.length > 0 && `Formerly ${listed(account.former_names)}`,
  ];
  return html`
    <li>
      <span><${Name} account=${account} /><small>${facts.filter(Boolean).join(" · ")}</small></span>
      ${
        !account.moderator &&
        html`<div class="buttons"><${AccountActions} account=${account} rated=${account.kind !== "guest"} /></div>`
      }
    </li>
  `;
}

function Accounts({ q }) {
  return html`
    <section class="panel" aria-label="Accounts">
      <${Form} submit="Search" kind="plain" onSubmit=${(values) => go("/moderation", { show: "accounts", ...values })}>
        <${Field} label="Name or former name" name="q" type="search" defaultValue=${q} autocomplete="off" />
      <//>
      <${List} path="/moderation/accounts" query=${{ q }} empty="Nobody has or had such a name.">
        ${(accounts) => html`
          <ul class="rows wrapping">
            ${accounts.map((account) => html`<${AccountRow} key=${account.id} account=${account} />`)}
          </ul>
        `}
      <//>
    </section>
  `;
}

function LogRow({ action: { type, target, moderator, account, reason, detail, created_at: at } }) {
  const whom =
    type === "abort_match"
      ? html`<a href=${link(`/matches/${target}`)}>a match</a>`
      : html`<${Name} account=${account} />`;
  return html`
    <li>
      <div>
        ${moderator ? html`<${Name} account=${moderator} />` : "The operator"} ${DEEDS[type] ?? titled(type)} ${whom}
        <small>${[relative(at), reason].filter(Boolean).join(" · ")}</small>
        ${detail && html`<blockquote class="quoted" dir="auto">${detail}</blockquote>`}
      </div>
    </li>
  `;
}

function Log() {
  return html`
    <section class="panel" aria-label="Log">
      <${List} path="/moderation/actions" empty="Nothing has been done yet.">
        ${(actions) => html`<ul class="rows">${actions.map((each) => html`<${LogRow} key=${each.id} action=${each} />`)}</ul>`}
      <//>
    </section>
  `;
}

export function Moderation({ query }) {
  const account = useStore(session)?.account;
  if (!account?.moderator) {
    return html`
      <${Page} title="Moderation" narrow>
        <p class="empty">This page is for moderators.${mayLogIn() && html`<a href=${logInLink()}>Log in</a>`}</p>
      <//>
    `;
  }
  const show = new Map(VIEWS).has(query.show) ? query.show : "open";
  const View = { accounts: Accounts, log: Log }[show] ?? Reports;
  return html`
    <${Page} title="Moderation" narrow>
      <h1>Moderation</h1>
      <${Choice} label="Show" options=${VIEWS} value=${show} onChange=${(view) => go("/moderation", { show: view })} />
      <${View} key=${show} status=${show} q=${query.q} />
    <//>
  `;
}
