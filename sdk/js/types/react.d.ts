import type { Action, Client, Game, Labelled, Match, TatamiError, Viewpoint } from "./index.js";

/** One match, with its labels, kept current for as long as the component is mounted. */
export function useMatch<G extends Game = Game>(
  client: Client,
  id: string | null | undefined,
  viewpoint?: Viewpoint,
): {
  /** Undefined until it has loaded. */
  match: Labelled<Match<G>> | undefined;
  /** Why the match cannot be followed, or why the last action was refused. */
  error: TatamiError | undefined;
  /** Whether an action is on its way. */
  busy: boolean;
  /** Plays in the position on show. A refusal goes to `error`. */
  act(action: Action<G>): Promise<void>;
};
