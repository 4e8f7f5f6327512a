export * from "./index.js";
export { Engine } from "./engine.js";
