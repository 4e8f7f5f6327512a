// Matches and the feed. Following uses long polls, which need nothing of a platform but `fetch`.

import { Connection } from "./connection.js";
import { listen } from "./stream.js";
import { pause } from "./waiting.js";

/** A server that is stopping answers a long poll at once, with nothing new. */
const IDLE_MS = 250;

const pathOf = (id, rest = "") => `/matches/${encodeURIComponent(id)}${rest}`;
const queryOf = ({ labels, seat, invite, at } = {}) => ({
  include: labels ? "labels" : null,
  seat,
  invite,
  at,
});
const placeOf = ({ epoch, version }) => ({ epoch, version });
const lookOf = (match) => JSON.stringify([match.epoch, match.version, match.state, match.deadline]);

export class Client extends Connection {
  /** For each `follow` that is running, its match's `id`, how many `commands` it has had, and the last one's `version`. */
  #followers = new Set();

  me() {
    return this.request("GET", "/me");
  }

  createMatch(settings, { labels, ...options } = {}) {
    return this.create("/matches", settings, { ...options, query: queryOf({ labels }) });
  }

  match(id, options = {}) {
    return this.request("GET", pathOf(id), { query: queryOf(options), signal: options.signal });
  }

  matches(filters) {
    return this.items("/matches", filters);
  }

  events(id, query, options) {
    return this.items(pathOf(id, "/events"), query, options);
  }

  act(match, action, options) {
    return this.#command(match.id, "actions", { ...placeOf(match), action }, options);
  }

  undo(match, options) {
    return this.#command(match.id, "undo", placeOf(match), options);
  }

  join(id, { invite, seat, ...options } = {}) {
    return this.#command(id, "join", { invite, seat }, options);
  }

  leave(id, options) {
    return this.#command(id, "leave", {}, options);
  }

  resign(id, options) {
    return this.#command(id, "resign", {}, options);
  }

  /**
   * The match as it is, and again whenever it has changed, until it ends. Each is asked for only once
   * the last has been handled. If a restore has rewound it, its `epoch` is new and its version may be any.
   */
  async *follow(id, { signal, ...options } = {}) {
    const follower = { id, commands: 0 };
    let [after, epoch, shown] = [0, null, null];
    this.#followers.add(follower);
    try {
      for (;;) {
        const { commands } = follower;
        const match = await this.#poll(
          pathOf(id, "/wait"),
          { ...queryOf(options), after, epoch },
          "timeout",
          signal,
        );
        // A command's answer has overtaken this one.
        if (follower.commands > commands && match.version < follower.version) continue;
        if (lookOf(match) === shown) {
          await pause(IDLE_MS, signal);
          continue;
        }
        [after, epoch, shown] = [match.version, match.epoch, lookOf(match)];
        yield match;
        if (match.ended_at) return;
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      this.#followers.delete(follower);
    }
  }

  /** The public feed's entries after a cursor. With `follow: false` it stops at the present. */
  async *feed({ after, game, follow = true, signal } = {}) {
    for (;;) {
      const query = { after, game, limit: 1000 };
      const page = await (follow
        ? this.#poll("/feed", query, "wait", signal)
        : this.request("GET", "/feed", { query, signal }));
      yield* page.results;
      if (!follow && !page.next) return;
      if (page.cursor === after) await pause(IDLE_MS, signal);
      after = page.cursor;
    }
  }

  listen(path, options) {
    return listen(this, path, options);
  }

  /** One that has had no answer well after the server's own limit is taken for dead, and sent again. */
  #poll(path, query, limit, signal) {
    const seconds = Math.min(this.timeout, 60);
    const options = { query: { ...query, [limit]: seconds }, timeout: seconds + this.timeout };
    return this.request("GET", path, { ...options, patience: Infinity, signal });
  }

  /** The server knows a repeat of any of these. */
  async #command(id, name, body, { labels, ...options } = {}) {
    const query = queryOf({ labels });
    const match = await this.request("POST", pathOf(id, `/${name}`), {
      tries: Infinity,
      ...options,
      body,
      query,
    });
    for (const follower of this.#followers)
      if (follower.id === id)
        Object.assign(follower, { commands: follower.commands + 1, version: match.version });
    return match;
  }
}
