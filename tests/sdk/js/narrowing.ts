// Compiled, and never run.

import { Client } from "tatami-client";

const client = new Client();
const match = await client.createMatch({ game: "ninjato", seats: ["me", "ai:easy"] });
match.state?.houses;
// @ts-expect-error: only Strawberry Ninja has a grid
match.state?.grid;
// @ts-expect-error: nor has Ninjato this action
await client.act(match, { type: "lay_out", gap: 0 });
// @ts-expect-error: there is no such game
await client.createMatch({ game: "chess", seats: ["me"] });
for await (const now of client.follow(match.id)) if (now.game === "strawberry-ninja") now.state?.grid;
