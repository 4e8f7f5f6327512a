// Running a bot. The account's stream tells of its matches, and each is then followed by itself.

import { Client } from "./client.js";
import { pause } from "./waiting.js";

const OVERTAKEN = ["stale_version", "not_your_turn", "match_not_running", "match_not_open", "seat_taken"];
const FATAL = ["unauthenticated", "insufficient_scope", "account_suspended"];
const TICK_MS = 100;
const RENEW_MS = 20_000;
const ARRIVAL_MS = 1000;
const QUOTA_MS = 5000;
const DECLINED_MS = 30_000;
const LONGEST_PAUSE_MS = 60_000;
const ENDED_KEPT = 1000;

/** Plays every match of one account with `decide`. `types/index.d.ts` describes the options. */
export const run = (decide, options) => new Runner(decide, options).run();

class Runner {
  #decide;
  #options;
  #client;
  #me;
  #stopping = new AbortController();
  #failure;
  #ready = false;
  /** Ids of the matches that are being followed. */
  #playing = new Set();
  /** By id, the epoch in which each of the last matches ended. A restore may bring it back in another. */
  #ended = new Map();
  #invitations = new Map();
  #results = [];
  #challengeAt = 0;
  #renewAt = 0;
  #queued = false;
  #entry;

  constructor(
    decide,
    { accept = true, matches = Infinity, atOnce = 50, onError = console.error, ...rest } = {},
  ) {
    for (const [name, count] of Object.entries({ matches, atOnce }))
      if (!(count >= 1)) throw new RangeError(`\`${name}\` must be at least 1, not ${count}.`);
    this.#decide = decide;
    this.#options = { accept, matches, atOnce, onError, ...rest };
    this.#client = new Client({ ...rest, patience: Infinity });
    if (!this.#client.token) throw new TypeError("A bot needs a token: set TATAMI_TOKEN, or pass one.");
  }

  async run() {
    const { signal } = this.#stopping;
    const stop = () => this.#stopping.abort();
    if (this.#options.signal?.aborted) stop();
    this.#options.signal?.addEventListener("abort", stop);
    let stopListening;
    try {
      this.#me = await this.#client.request("GET", "/me", { signal });
      stopListening = this.#client.listen("/me/stream", {
        on: { match: (match) => this.#see(match), ready: () => (this.#ready = true) },
        onConnection: (_, error) => FATAL.includes(error?.code) && this.#fail(error),
      });
      while (!signal.aborted && (this.#results.length < this.#options.matches || this.#playing.size)) {
        if (this.#ready) await this.#seek();
        await pause(TICK_MS, signal);
      }
    } catch (error) {
      this.#fail(error);
    }
    stop();
    stopListening?.();
    this.#options.signal?.removeEventListener("abort", stop);
    await this.#leaveQueue();
    if (this.#failure) throw this.#failure;
    return this.#results;
  }

  #fail(error) {
    if (!this.#stopping.signal.aborted) this.#failure = error;
    this.#stopping.abort();
  }

  /** How many more matches may be taken on. */
  get #room() {
    return Math.min(this.#options.atOnce, this.#options.matches - this.#results.length) - this.#playing.size;
  }

  #see(match) {
    const invited = match.seats.some((seat) => seat.account_id === this.#me.id && seat.status === "invited");
    if (invited && match.status === "open") return this.#invitations.set(match.id, match);
    this.#invitations.delete(match.id);
    if (!match.your_seats.length || match.ended_at || this.#playing.has(match.id)) return;
    if (match.origin === "queue") this.#renewAt = 0;
    if (this.#ended.has(match.id) && this.#ended.get(match.id) !== match.epoch) {
      this.#ended.delete(match.id);
      this.#results = this.#results.filter(({ id }) => id !== match.id);
    }
    this.#playing.add(match.id);
    this.#play(match.id)
      .catch((error) => this.#fail(error))
      .finally(() => this.#playing.delete(match.id));
  }

  async #play(id) {
    const { signal } = this.#stopping;
    for (let ms = 1000; !signal.aborted;) {
      try {
        const events = [];
        for await (const match of this.#client.follow(id, { signal })) {
          if (!match.your_seats.length) return;
          if (match.ended_at) return this.#report(match);
          if (!match.legal_actions.length) continue;
          const shown = this.#options.history
            ? { ...match, events: await this.#history(match, events) }
            : match;
          await this.#client.act(match, await this.#decide(shown), { signal });
          ms = 1000;
        }
      } catch (error) {
        if (signal.aborted || FATAL.includes(error.code)) throw error;
        if (error.code === "not_found") return;
        if (OVERTAKEN.includes(error.code)) continue;
        this.#options.onError(error);
        await pause(ms, signal);
        ms = Math.min(ms * 2, LONGEST_PAUSE_MS);
      }
    }
  }

  /** Brings `events` up to the match. The last that is held is read again, to tell if a restore has replaced it. */
  async #history(match, events) {
    const last = events.at(-1);
    const query = { seat: match.to_act, after: Math.max(0, events.length - 1) };
    const fresh = [];
    for await (const event of this.#client.events(match.id, query, { signal: this.#stopping.signal }))
      if (event.version <= match.version) fresh.push(event);
    if (last && (match.your_seats.length > 1 || fresh.shift()?.at !== last.at)) {
      events.length = 0;
      return this.#history(match, events);
    }
    events.push(...fresh);
    return [...events];
  }

  #report(match) {
    // The stream may still tell of a match as running after its end has been seen.
    if (this.#ended.has(match.id)) return;
    this.#ended.set(match.id, match.epoch);
    if (this.#ended.size > ENDED_KEPT) this.#ended.delete(this.#ended.keys().next().value);
    if (match.status === "aborted") this.#challengeAt = Date.now() + DECLINED_MS;
    if (this.#options.matches < Infinity) this.#results.push(match);
    this.#playing.delete(match.id);
    return (async () => this.#options.onEnd?.(match))().catch(this.#options.onError);
  }

  /** Takes at most one step towards another match. */
  async #seek() {
    const { challenge, queue } = this.#options;
    const [invitation] = this.#invitations.values();
    if (this.#room <= 0) await this.#leaveQueue();
    else if (invitation) await this.#answer(invitation);
    else if (queue && Date.now() >= this.#renewAt) await this.#enterQueue(queue);
    else if (challenge && Date.now() >= this.#challengeAt) await this.#challenge(challenge);
  }

  async #answer(match) {
    const [{ accept, onError }, { signal }] = [this.#options, this.#stopping];
    this.#invitations.delete(match.id);
    try {
      const welcome = typeof accept === "function" ? await accept(match) : accept;
      this.#see(await this.#client[welcome ? "join" : "leave"](match.id, { signal }));
    } catch (error) {
      if (signal.aborted || FATAL.includes(error.code)) throw error;
      if (!OVERTAKEN.includes(error.code)) onError(error);
    }
  }

  async #challenge(settings) {
    try {
      this.#see(await this.#client.createMatch(settings, { signal: this.#stopping.signal }));
    } catch (error) {
      if (error.code !== "quota_exceeded") throw error;
      this.#challengeAt = Date.now() + QUOTA_MS;
    }
  }

  async #enterQueue(wish) {
    const options = {
      body: { ...wish, renews: this.#entry },
      tries: Infinity,
      signal: this.#stopping.signal,
    };
    [this.#queued, this.#renewAt] = [true, Date.now() + RENEW_MS];
    try {
      this.#entry = (await this.#client.request("POST", "/queue", options)).id;
    } catch (error) {
      if (error.code !== "not_found") throw error;
      // If it was paired, the match is about to arrive, and may leave no room for another.
      [this.#entry, this.#renewAt] = [undefined, Date.now() + ARRIVAL_MS];
    }
  }

  async #leaveQueue() {
    // If the server is out of reach, the entry will lapse.
    if (this.#queued) await this.#client.request("DELETE", "/queue").catch(() => {});
    [this.#queued, this.#entry, this.#renewAt] = [false, undefined, 0];
  }
}
