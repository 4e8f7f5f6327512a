// One match, followed live.
//
// The stream says what the match is now. The log, read with each position, says how it got
// there, so the others' moves can be shown one at a time: `shown` trails `match.version`.

import { pace } from "../preferences.js";
import { createStore } from "../store.js";
import { Chat, hasCompany } from "./chat.js";
import { get, getAll, post } from "./http.js";
import { hasEnded, loadEdition } from "./matches.js";
import { listen } from "./stream.js";

/** Someone who is further behind than this wants the position, not the story. */
const LONGEST_BACKLOG = 60;
const OPENING_MS = 5000;

export class MatchFeed {
  store = createStore({
    match: null,
    edition: null,
    events: [],
    shown: 0,
    /** Milliseconds by which the server's clock is ahead of this one. */
    skew: 0,
    sending: false,
    connected: true,
    problem: null,
  });

  #path;
  #invite;
  /** The query with which the match is read and streamed. */
  #query;
  #closing = new AbortController();
  /** Request options that keep trying for as long as the feed is open. */
  #patiently = { tries: Infinity, signal: this.#closing.signal };
  #stopListening = () => {};
  #catchingUp = Promise.resolve();
  #asking = null;
  #move = null;
  #unanswered = 0;
  #shownAt = 0;
  #timer;

  constructor(id, invite) {
    this.#path = `/matches/${id}`;
    this.#invite = invite;
    this.chat = new Chat(id, this.#closing.signal);
    this.#query = { invite, include: "labels" };
  }

  async open() {
    try {
      const match = await get(this.#path, this.#query, { signal: this.#closing.signal });
      const [edition, past] = await Promise.all([
        loadEdition(match.game, match.edition, this.#patiently),
        this.#readLog(match, {}),
      ]);
      // An AI that goes first has moved before its opponent's page has loaded.
      const justBegun = Date.parse(match.server_time) - Date.parse(match.started_at) < OPENING_MS;
      const start = justBegun && match.your_seats.length > 0 && past.find(({ type }) => type === "started");
      const shown = start ? start.version : match.version;
      // The event on show is left out here, so that it is read again with its state.
      this.#update({ edition, events: past.filter((event) => event.version < shown), shown });
      this.#shownAt = performance.now();
      await this.#catchUp(match);
      if (!hasEnded(match) && !this.#closing.signal.aborted) this.#listen();
    } catch (problem) {
      this.#fail(problem);
    }
  }

  close() {
    this.#closing.abort();
    this.#stopListening();
    clearTimeout(this.#timer);
  }

  /** An action or an undo, which names the version on show. Of two at one version only the first could count. */
  async move(name, body) {
    body = { ...body, epoch: this.store.get().match.epoch };
    const move = { version: body.version, text: JSON.stringify([name, body]) };
    if (this.#move?.text === move.text) return;
    if (this.#move?.version === move.version)
      throw new Error("Your last move is still on its way, so that was not done.");
    this.#move = move;
    await this.command(name, body).finally(() => this.#move === move && (this.#move = null));
  }

  /** Sends a command until it is answered, even once the feed is closed. The server knows a repeat. */
  async command(name, body) {
    this.#unanswered++;
    this.#update({ sending: true });
    try {
      const options = { tries: Infinity, query: { include: "labels" } };
      await this.#accept(await post(`${this.#path}/${name}`, body, options));
    } catch (problem) {
      // A refusal means that this copy of the match was out of date.
      await this.refresh();
      throw problem;
    } finally {
      this.#update({ sending: --this.#unanswered > 0 });
    }
  }

  async refresh() {
    await get(this.#path, this.#query, this.#patiently).then(
      (match) => this.#accept(match),
      (problem) => this.#fail(problem),
    );
  }

  /** Jumps over the moves that wait to be shown. */
  skip() {
    this.#update({ shown: this.store.get().match.version });
  }

  #update(changes) {
    this.store.set({ ...this.store.get(), ...changes });
  }

  #fail(problem) {
    if (!this.#closing.signal.aborted) this.#update({ problem });
  }

  #listen() {
    this.#stopListening = listen(`${this.#path}/stream`, {
      query: { ...this.#query, include: `${this.#query.include},chat` },
      on: { match: (match) => this.#accept(match), chat: (message) => this.chat.receive(message) },
      onConnection: (connected) => {
        // A stream that fails cannot say why. Asking finds out, and keeps play going without it.
        if (!connected) this.#asking ??= this.refresh().then(() => (this.#asking = null));
        if (connected && hasCompany(this.store.get().match)) this.chat.load();
        this.#update({ connected });
      },
    });
  }

  #readLog(match, query) {
    // Seats that share a screen also share the log, so it must hold no seat's secrets.
    const seat = match.your_seats.length === 1 ? match.your_seats[0] : "spectator";
    return getAll(`${this.#path}/events`, { seat, invite: this.#invite, ...query }, this.#patiently);
  }

  /** Answers and stream messages overtake each other, so they are taken in one at a time. */
  #accept(match) {
    if (hasEnded(match)) {
      this.#stopListening();
      this.#update({ connected: true });
    }
    this.#catchingUp = this.#catchingUp
      .then(() => this.#catchUp(match))
      .catch((problem) => this.#fail(problem));
    return this.#catchingUp;
  }

  async #catchUp(match) {
    const { events, match: known } = this.store.get();
    if (known && known.epoch !== match.epoch) return this.#startOver(match);
    const after = events.at(-1)?.version ?? 0;
    if (match.version < after) return;
    const skew = Date.parse(match.server_time) - Date.now();
    const fresh = match.version > after ? await this.#readLog(match, { after, include: "state,labels" }) : [];
    this.#update({
      match: { ...known, ...match },
      events: [...events, ...fresh.filter((event) => event.version <= match.version)],
      // Every delay on the way makes the estimate smaller, so the largest is the best.
      skew: known ? Math.max(skew, this.store.get().skew) : skew,
    });
    this.#showNext();
  }

  /** A restore has rewound the match, so the log that is held may tell of moves that are lost. */
  async #startOver(match) {
    const past = await this.#readLog(match, {});
    const after = match.version - 1;
    const [last] = await this.#readLog(match, { after, include: "state,labels" });
    clearTimeout(this.#timer);
    this.#update({ match, events: [...past.slice(0, after), last], shown: match.version });
  }

  #showNext() {
    clearTimeout(this.#timer);
    const { match, events, shown } = this.store.get();
    const next = events.find((event) => event.version > shown);
    if (!next) return;
    if (document.hidden || match.version - shown > LONGEST_BACKLOG) return this.skip();

    const mine = next.by === "player" && match.your_seats.includes(next.seat);
    // Watching must not use up much of a short clock.
    const beat = Math.min(pace.get(), ((match.clock?.move_seconds ?? Infinity) * 1000) / 60);
    const wait = mine || next.type !== "action" ? 0 : this.#shownAt + beat - performance.now();
    if (wait > 0) {
      this.#timer = setTimeout(() => this.#showNext(), wait);
    } else {
      this.#shownAt = performance.now();
      this.#update({ shown: next.version });
      this.#showNext();
    }
  }
}
