// Server-sent events that reconnect by themselves.
//
// EventSource does reconnect, but it gives up on any HTTP error, cannot renew its ticket, and never
// notices a silent line. The streams of matches and tournaments open with the present state, so a new
// connection misses nothing.

import { backoff } from "./waiting.js";

const TICKET_REUSE_MS = 30 * 60_000;
const OPEN_WITHIN_MS = 20_000;
// The server pings every 15 seconds.
const QUIET_MS = 40_000;
// A browser allows six connections to a host, so a hidden tab only looks in now and then.
const HIDDEN_LISTEN_MS = 2000;
const HIDDEN_REST_MS = 15_000;

const tickets = new WeakMap();

async function ticketOf(connection) {
  const { token } = connection;
  if (!token) return null;
  const held = tickets.get(connection);
  if (held?.token === token && held.until > Date.now()) return held.ticket;
  const { ticket } = await connection.request("POST", "/stream-tickets", { body: {} });
  tickets.set(connection, { token, ticket, until: Date.now() + TICKET_REUSE_MS });
  return ticket;
}

/**
 * Calls `on[name](data)` for each event of that name, and `onConnection(connected, error)` as the
 * connection comes and goes. A token that is refused comes as that `error`. Answers a function that stops it all.
 */
export function listen(connection, path, { query, on, onConnection = () => {} }) {
  let source, timer;
  let attempt = 0;
  let failures = 0;

  function hangUp() {
    attempt++;
    clearTimeout(timer);
    source?.close();
  }

  function connectIn(ms) {
    hangUp();
    timer = setTimeout(connect, ms);
  }

  function lost(error) {
    tickets.delete(connection);
    connectIn(backoff(++failures));
    onConnection(false, error);
  }

  function opened() {
    failures = 0;
    heard();
    onConnection(true);
  }

  function heard() {
    clearTimeout(timer);
    timer = globalThis.document?.hidden
      ? setTimeout(() => connectIn(HIDDEN_REST_MS), HIDDEN_LISTEN_MS)
      : setTimeout(connect, QUIET_MS);
  }

  async function connect() {
    hangUp();
    const mine = attempt;
    const Source = globalThis.EventSource ?? (await import("eventsource")).EventSource;
    const ticket = await ticketOf(connection).catch((error) => error);
    if (mine !== attempt) return;
    if (ticket instanceof Error) return lost(ticket);
    source = new Source(connection.urlOf(path, { ...query, ticket, ping: true }));
    timer = setTimeout(lost, OPEN_WITHIN_MS);
    source.onopen = opened;
    source.onerror = () => lost();
    for (const [name, handle] of Object.entries({ ping() {}, ...on })) {
      source.addEventListener(name, (event) => {
        heard();
        handle(JSON.parse(event.data));
      });
    }
  }

  const watching = new AbortController();
  const { signal } = watching;
  globalThis.addEventListener?.("online", connect, { signal });
  globalThis.addEventListener?.("offline", () => lost(), { signal });
  // A phone that slept may hold a connection that is dead without knowing it.
  globalThis.document?.addEventListener("visibilitychange", connect, { signal });
  connect();

  return () => {
    watching.abort();
    hangUp();
  };
}
