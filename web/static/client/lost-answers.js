// Requests that can succeed only once. If the answer is lost, a repeat is refused although all went well.

import { persistentStore } from "../store.js";

/** What the last request that got no answer was about. It outlasts a reload. */
const unanswered = persistentStore("tatami.unanswered", null);

/**
 * Answers as `send()` does. But if an earlier try at `subject` got no answer, and this one is refused for
 * `reason`, `resume()` goes on as if that try had worked. Should it be refused too, the first refusal stands.
 */
export async function sendOnce(subject, send, { reason, resume }) {
  const answer = await send().catch((problem) => {
    if (problem.passing) unanswered.set(subject);
    if (problem.reason !== reason || unanswered.get() !== subject) throw problem;
    return resume().catch((second) => Promise.reject(second.passing ? second : problem));
  });
  unanswered.set(null);
  return answer;
}
