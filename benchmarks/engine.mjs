// Random playouts through `tatami engine`, 100 games at a time: node engine.mjs GAME STEPS COMMAND...

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [game, steps, command, ...rest] = process.argv.slice(2);
const engine = spawn(command, rest, { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();

const request = (method, params) => ({ jsonrpc: "2.0", id: 0, method, params });
const pick = (list) => list[Math.floor(Math.random() * list.length)];

let games = Array.from({ length: 100 }, () => ({ position: 0, legal_actions: [] }));
for (let made = 0; made < Number(steps); ) {
  const batch = games.map(({ position, legal_actions: legal }) =>
    legal.length ? request("step", { position, action: pick(legal) }) : request("new", { game, seats: 2 }),
  );
  made += batch.filter(({ method }) => method === "step").length;
  batch.push(request("drop", { positions: games.map(({ position }) => position) }));
  engine.stdin.write(`${JSON.stringify(batch)}\n`);
  games = JSON.parse((await lines.next()).value)
    .slice(0, -1)
    .map(({ result }) => result);
}
engine.stdin.end();
