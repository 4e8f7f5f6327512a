// The bot of docs/bots.md in JavaScript: it looks ahead through `tatami engine`, and plays in the arena.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const SEARCHED = ["place", "token", "reward"];
const ROUNDS = [[[0], 3], [[1, 2], 1]];

const engine = spawn("tatami", ["engine"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
const held = [];

async function call(method, params) {
  engine.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }) + "\n");
  const { result, error } = JSON.parse((await answers.next()).value);
  if (error) throw new Error(error.message);
  if (result?.position) held.push(result.position);
  return result;
}

const invent = (match, number) => call("from_match", { match, seed: `${match.version}/${number}` });

async function decide(match) {
  if (match.legal_actions.length === 1) return match.legal_actions[0];
  if (!SEARCHED.includes(match.state.phase)) {
    const { position } = await invent(match, 0);
    return (await call("choose", { position, level: "medium" })).action;
  }
  let tried = match.legal_actions.map((action) => ({ action, total: 0 }));
  for (const [numbers, kept] of ROUNDS) {
    for (const number of numbers) {
      const game = await invent(match, number);
      for (const each of tried) {
        const { position } = await call("step", { position: game.position, action: each.action });
        each.total += (await call("evaluate", { position })).values[match.to_act];
      }
    }
    tried = tried.sort((a, b) => b.total - a.total).slice(0, kept);
  }
  return tried[0].action;
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await decide(JSON.parse(line))));
  await call("drop", { positions: held.splice(0) });
}
engine.stdin.end();
