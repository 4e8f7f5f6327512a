// The talk at one table. The stream brings what is new, and the list is read for what it may have missed.

import { createStore, persistentStore } from "../store.js";
import { create, getAll, newKey } from "./http.js";

const TABLES_REMEMBERED = 100;

/** By match: `read`, the time of the last message seen, and `muted`. */
export const chatMarks = persistentStore("tatami.chat", {});

/** Whether the caller has a seat, and anybody else has or may take one. */
export const hasCompany = (match) =>
  match.your_seats.length > 0 &&
  match.seats.some((seat, index) => seat.kind !== "ai" && !match.your_seats.includes(index));

export class Chat {
  messages = createStore([]);

  #path;
  #signal;
  /** What has arrived since the latest reading of the list began, and so may be missing from it. */
  #arrived = [];
  #unanswered = null;

  constructor(matchId, signal) {
    this.matchId = matchId;
    this.#path = `/matches/${matchId}/messages`;
    this.#signal = signal;
  }

  /** A failure costs nothing but time: the next connection reads again. */
  async load() {
    const arrived = (this.#arrived = []);
    const listed = await getAll(this.#path, {}, { signal: this.#signal }).catch(() => null);
    if (listed && arrived === this.#arrived) this.#show([...listed, ...arrived]);
  }

  receive(message) {
    this.#arrived.push(message);
    this.#show([...this.messages.get(), message]);
  }

  /** Sending the same words after a failure repeats the key, since they may have got through. */
  async say(text) {
    if (this.#unanswered?.text !== text) this.#unanswered = { text, key: newKey() };
    this.receive(await create(this.#path, { text }, this.#unanswered.key));
    this.#unanswered = null;
  }

  mark(changes) {
    const { [this.matchId]: old, ...others } = chatMarks.get();
    const kept = Object.entries(others).slice(1 - TABLES_REMEMBERED);
    chatMarks.set(Object.fromEntries([...kept, [this.matchId, { ...old, ...changes }]]));
  }

  #show(messages) {
    const once = [...new Map(messages.map((message) => [message.id, message])).values()];
    this.messages.set(once.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)));
  }
}
