// Server-sent events that reconnect by themselves.
//
// EventSource does reconnect, but it gives up on any HTTP error and cannot renew its ticket.
// Both of the API's streams open with the present state, so a new connection misses nothing.

import { apiUrl, backoff, post, session } from "./http.js";

const TICKET_REUSE_MS = 30 * 60_000;
const OPEN_WITHIN_MS = 20_000;
// EventSource hides the server's keep-alive comments, so a quiet line cannot be told from a dead one.
const QUIET_MS = 60_000;
// A browser allows six connections to a host, so a hidden tab only looks in now and then.
const HIDDEN_LISTEN_MS = 2000;
const HIDDEN_REST_MS = 15_000;

let held = null;

async function ticket() {
  const token = session.get()?.token;
  if (!token) return null;
  if (held?.token !== token || held.until < Date.now()) {
    const answer = await post("/stream-tickets");
    held = { token, ticket: answer.ticket, until: Date.now() + TICKET_REUSE_MS };
  }
  return held.ticket;
}

/**
 * Calls `on[name](data)` for each event of that name, and `onConnection(connected)` as the
 * connection comes and goes. Answers a function that stops it all.
 */
export function listen(path, { query, on, onConnection = () => {} }) {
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

  function lost() {
    held = null;
    connectIn(backoff(++failures));
    onConnection(false);
  }

  function opened() {
    failures = 0;
    heard();
    onConnection(true);
  }

  function heard() {
    clearTimeout(timer);
    timer = document.hidden
      ? setTimeout(() => connectIn(HIDDEN_REST_MS), HIDDEN_LISTEN_MS)
      : setTimeout(connect, QUIET_MS);
  }

  async function connect() {
    hangUp();
    const mine = attempt;
    const pass = await ticket().catch(() => undefined);
    if (mine !== attempt) return;
    if (pass === undefined) return lost();
    source = new EventSource(apiUrl(path, { ...query, ticket: pass }));
    timer = setTimeout(lost, OPEN_WITHIN_MS);
    source.onopen = opened;
    source.onerror = lost;
    for (const [name, handle] of Object.entries(on)) {
      source.addEventListener(name, (event) => {
        heard();
        handle(JSON.parse(event.data));
      });
    }
  }

  const watching = new AbortController();
  const { signal } = watching;
  addEventListener("online", connect, { signal });
  addEventListener("offline", lost, { signal });
  // A phone that slept may hold a connection that is dead without knowing it.
  document.addEventListener("visibilitychange", connect, { signal });
  connect();

  return () => {
    watching.abort();
    hangUp();
  };
}
