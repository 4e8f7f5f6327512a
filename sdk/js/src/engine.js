// Looking ahead with the server's own rules: `tatami engine`, as a child process.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

import { TatamiError } from "./errors.js";

const CODES = { "-32001": "illegal_action", "-32002": "quota_exceeded", "-32603": "internal_error" };

export class Engine {
  #child;
  #unanswered = new Map();
  #calls = 0;
  #gone = null;

  constructor({ command: [program, ...flags] = ["tatami", "engine"] } = {}) {
    this.#child = spawn(program, flags, { stdio: ["pipe", "pipe", "inherit"] });
    this.#child.on("error", ({ message }) => this.#end(`The engine cannot be started: ${message}.`));
    this.#child.on("close", () => this.#end("The engine has exited."));
    // One of the two above says why.
    this.#child.stdin.on("error", () => {});
    createInterface({ input: this.#child.stdout }).on("line", (line) => this.#receive(JSON.parse(line)));
  }

  new(settings) {
    return this.#call("new", settings);
  }

  fromMatch(match, options) {
    return this.#call("from_match", { match, ...options });
  }

  step({ position }, action) {
    return this.#call("step", { position, action });
  }

  view({ position }, seat) {
    return this.#call("view", { position, seat });
  }

  async evaluate({ position }) {
    return (await this.#call("evaluate", { position })).values;
  }

  async choose({ position }, level) {
    return (await this.#call("choose", { position, level })).action;
  }

  async drop(positions) {
    await this.#call("drop", { positions: positions.map(({ position }) => position) });
  }

  /** It exits once it has answered what it was asked. */
  close() {
    this.#child.stdin.end();
  }

  #call(method, params) {
    if (this.#gone) return Promise.reject(this.#gone);
    const id = ++this.#calls;
    this.#child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    return new Promise((resolve, reject) => this.#unanswered.set(id, { resolve, reject }));
  }

  #receive({ id, result, error }) {
    // A line that could not be read is answered without an id, but in its turn.
    id ??= this.#unanswered.keys().next().value;
    const { resolve, reject } = this.#unanswered.get(id);
    this.#unanswered.delete(id);
    if (error)
      reject(new TatamiError(0, { code: CODES[error.code] ?? "invalid_request", detail: error.message }));
    else resolve(result);
  }

  #end(detail) {
    this.#gone ??= new TatamiError(0, { code: "engine_stopped", detail });
    for (const { reject } of this.#unanswered.values()) reject(this.#gone);
    this.#unanswered.clear();
  }
}
