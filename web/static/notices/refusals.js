/** For `catch`: says a refusal in a player's words, if `words` has some for its code. */
export const reworded = (words) => (problem) => {
  const minutes = Math.ceil(problem.retryAfter / 60);
  const tooFast = `That has been tried too often. Try again in ${minutes} min.`;
  const text = { rate_limited: tooFast, ...words }[problem.code];
  throw text ? new Error(text) : problem;
};

export const WRONG_PASSWORD = { forbidden: "That is not your password." };
