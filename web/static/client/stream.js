import { listen as listenOn } from "../sdk/stream.js";
import { connection } from "./http.js";

/** The SDK's `listen`, as whoever is logged in. */
export const listen = (path, options) => listenOn(connection, path, options);
