// A whole bot in plain JavaScript, for Node 20 or later. It accepts every invitation and plays
// at random. Given seats, it creates one Ninjato match with them and stops when that has ended:
//
//   TATAMI_TOKEN=... node bot.mjs [ai:easy ...]
//
// With --stdio it needs no server. It reads a match a line, and writes an action a line:
//
//   tatami arena ninjato "cmd:node bot.mjs --stdio" easy

import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const api = `${(process.env.TATAMI_URL || "http://127.0.0.1:8000").replace(/\/$/, "")}/api/v1`;
const authorization = `Bearer ${process.env.TATAMI_TOKEN}`;

function decide(match) {
  return match.legal_actions[Math.floor(Math.random() * match.legal_actions.length)];
}

if (process.argv[2] === "--stdio") {
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(decide(JSON.parse(line))));
  }
  process.exit(0);
}

class Refusal extends Error {
  constructor({ code, detail }) {
    super(`${code}: ${detail}`);
    this.code = code;
  }
}

// Every request of this bot is safe to repeat, so it is sent until the server gives a verdict.
async function persist(path, options, read) {
  for (;;) {
    let seconds = 1;
    try {
      const response = await fetch(api + path, {
        ...options(),
        headers: { authorization, ...options().headers },
      });
      if (response.ok) return await read(response);
      if (response.status !== 429 && response.status < 500) throw new Refusal(await response.json());
      seconds = Number(response.headers.get("retry-after")) || seconds;
      await response.body?.cancel();
    } catch (error) {
      if (error instanceof Refusal) throw error;
      console.error(`${path}: ${error.message}; trying again.`);
    }
    await sleep(seconds * 1000);
  }
}

function call(method, path, body, headers) {
  const options = () => ({ method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(15_000) });
  return persist(path, options, (response) => response.json());
}

// Reads /me/stream until it drops. The server sends a comment every 15 s, so silence means trouble.
function listen(onEvent) {
  return persist("/me/stream", () => ({}), async (response) => {
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (;;) {
      const watchdog = setTimeout(() => reader.cancel().catch(() => {}), 45_000);
      const { value, done } = await reader.read().finally(() => clearTimeout(watchdog));
      if (done) return;
      const blocks = (rest + value).split("\n\n");
      rest = blocks.pop();
      for (const block of blocks) {
        const field = (name) => block.split("\n").find((line) => line.startsWith(`${name}:`))?.slice(name.length + 1);
        if (field("event")) onEvent(field("event").trim(), JSON.parse(field("data")?.trim() || "null"));
      }
    }
  });
}

const answered = new Map(); // The newest copy seen of each match that has not ended.

async function onMatch(match) {
  if (match.ended_at) {
    answered.delete(match.id);
    console.log(`Match ${match.id} is ${match.status}: ${JSON.stringify(match.result)}`);
    if (match.id === challenge?.id) process.exit(0);
    return;
  }
  // A restore from a backup begins a new epoch, in which versions are given again.
  const { epoch, version } = match;
  if (answered.get(match.id)?.epoch === epoch && answered.get(match.id).version >= version) return;
  answered.set(match.id, match);
  try {
    if (match.legal_actions.length > 0) {
      await call("POST", `/matches/${match.id}/actions`, { epoch, version, action: decide(match) });
    } else if (match.seats.some((seat) => seat.account_id === me.id && seat.status === "invited")) {
      await call("POST", `/matches/${match.id}/join`);
    }
  } catch (error) {
    // After a stale version, the stream brings the newer one.
    if (error.code !== "stale_version") console.error(`Match ${match.id}:`, error);
  }
}

const me = await call("GET", "/me");
const seats = process.argv.slice(2);
const challenge = seats.length
  ? await call("POST", "/matches", { game: "ninjato", seats: ["me", ...seats] }, { "idempotency-key": randomUUID() })
  : null;
console.log(`Playing as ${me.username}.`);

for (;;) {
  await listen((name, data) => {
    if (name === "match") onMatch(data);
    // A new stream does not mention a match that ended while there was none.
    if (name === "ready" && challenge) call("GET", `/matches/${challenge.id}`).then(onMatch);
  });
  await sleep(1000);
}
