// Compiled against types generated from the OpenAPI document, and then run against a server.
import createClient from "openapi-fetch";
import type { components, paths } from "./tatami.js";

type Schemas = components["schemas"];

function describe(match: Schemas["Match"]): string {
  if (match.game === "ninjato") {
    // @ts-expect-error: only Strawberry Ninja has a grid
    match.state?.grid;
    for (const action of match.legal_actions) {
      // @ts-expect-error: only Strawberry Ninja has pounces
      action.type === "pounce";
      if (action.type === "raid") {
        const approach: "strength" | "stealth" = action.approach;
        return `${match.state?.houses[action.house]?.clan} by ${approach}`;
      }
    }
    return "no raid";
  }
  // @ts-expect-error: only Ninjato has houses
  match.state?.houses;
  const [action] = match.legal_actions;
  return action?.type === "lay_out" ? `gap ${action.gap} of ${match.state?.grid.length}` : "under way";
}

export async function play(baseUrl: string): Promise<string[]> {
  const guest = await createClient<paths>({ baseUrl }).POST("/api/v1/accounts", { body: {} });
  const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${guest.data?.token}` } });
  const told: string[] = [];
  for (const game of ["ninjato", "strawberry-ninja"] as const) {
    const { data: match, error } = await api.POST("/api/v1/matches", { body: { game, seats: ["me", "me"] } });
    if (error) throw new Error(error.code);
    const body = { version: match.version, action: match.legal_actions[0] } as Schemas["Move"];
    const moved = await api.POST("/api/v1/matches/{id}/actions", { params: { path: { id: match.id } }, body });
    told.push(`${describe(match)}, then version ${moved.data?.version}`);
  }
  return told;
}
