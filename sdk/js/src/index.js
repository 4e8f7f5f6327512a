export { Client } from "./client.js";
export { TatamiError } from "./errors.js";
export { run } from "./runner.js";
export { signIn } from "./sign-in.js";
