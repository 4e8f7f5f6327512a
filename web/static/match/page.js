import { MatchFeed } from "../client/feed.js";
import { GAMES } from "../games/catalog.js";
import { useStore } from "../hooks.js";
import { html, useEffect, useMemo, useState } from "../html.js";
import { Loaded, Page } from "../widgets/page.js";
import { LiveMatch } from "./live.js";
import { Replay } from "./replay.js";
import { WaitingRoom } from "./waiting-room.js";

function FollowedMatch({ id, invite }) {
  const [attempt, setAttempt] = useState(0);
  const feed = useMemo(() => new MatchFeed(id, invite), [id, invite, attempt]);
  useEffect(() => {
    feed.open();
    return () => feed.close();
  }, [feed]);

  const { match, problem } = useStore(feed.store);
  if (problem || !match) {
    const progress = { problem, reload: () => setAttempt(attempt + 1) };
    return html`<${Page} title="Match" narrow><${Loaded} from=${progress} /><//>`;
  }
  if (!GAMES[match.game]) {
    return html`<${Page} title="Match" narrow><p class="empty">This client has no board for that game.</p><//>`;
  }
  return html`<${match.state ? LiveMatch : WaitingRoom} feed=${feed} invite=${invite} />`;
}

/** A link with `at` names a position, and opens the replay there. */
export function MatchPage({ id, query, accountId }) {
  // What one account was shown must not outlast it, hence the keys.
  if (query.at !== undefined) return html`<${Replay} key=${accountId} id=${id} query=${query} />`;
  return html`<${FollowedMatch} key=${accountId} id=${id} invite=${query.invite} />`;
}
