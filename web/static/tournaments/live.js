// A tournament, followed live.

import { get, getAll } from "../client/http.js";
import { listen } from "../client/stream.js";
import { useEffect, useState } from "../html.js";

const LEAST_REST_MS = 700;
const MOST_PLACES = 3000;

/** Whether there are too many pairings to read and draw them all on each change. */
export const isVast = (tournament) => tournament.entrant_count * tournament.rounds > MOST_PLACES;

async function myRunningMatch(id, options) {
  const query = { tournament: id, mine: true, status: "running" };
  return (await get("/matches", query, options)).results[0] ?? null;
}

async function read(id, invite, accountId, options) {
  const path = `/tournaments/${id}`;
  const tournament = await get(path, { invite }, options);
  const [standings, rounds, myMatch] = await Promise.all([
    getAll(`${path}/standings`, { invite }, options),
    isVast(tournament) ? [] : getAll(`${path}/rounds`, { invite }, options),
    accountId && tournament.matches_running ? myRunningMatch(id, options) : null,
  ]);
  return { tournament, standings, rounds, myMatch };
}

/** Answers like `useLoad`. The stream only says when to read again, and one read is made at a time. */
export function useTournament(id, invite, accountId) {
  const [outcome, setOutcome] = useState({});
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const control = new AbortController();
    const { signal } = control;
    let [shown, announced, reading, stopListening] = [0, 0, false, null];

    function changed({ version }) {
      announced = version;
      if (!reading && announced > shown) refresh();
    }

    async function refresh() {
      reading = true;
      const began = Date.now();
      try {
        const value = await read(id, invite, accountId, { signal, tries: shown ? Infinity : 3 });
        if (signal.aborted) return;
        setOutcome({ value });
        shown = value.tournament.version;
        if (value.tournament.ended_at && !value.tournament.matches_running) return stopListening?.();
      } catch (problem) {
        if (!signal.aborted) setOutcome({ problem, shutOut: shown > 0 && problem.status === 404 });
        return stopListening?.();
      }
      stopListening ??= listen(`/tournaments/${id}/stream`, {
        query: { invite },
        on: { tournament: changed },
        // The stream also ends for one who may no longer see the tournament.
        onConnection: (connected) => connected || reading || refresh(),
      });
      // A slow server is asked less often.
      await new Promise((resolve) => setTimeout(resolve, Math.max(LEAST_REST_MS, 2 * (Date.now() - began))));
      reading = false;
      if (!signal.aborted) changed({ version: announced });
    }

    refresh();
    return () => {
      control.abort();
      stopListening?.();
    };
  }, [id, invite, accountId, attempt]);
  return { ...outcome, reload: () => setAttempt((count) => count + 1) };
}
