import { useEffect, useState } from "react";

/** One match, with its labels, kept current for as long as the component is mounted. */
export function useMatch(client, id, { seat, invite } = {}) {
  const [held, setHeld] = useState({});
  useEffect(() => {
    if (!id) return undefined;
    const control = new AbortController();
    const { signal } = control;
    (async () => {
      for await (const match of client.follow(id, { labels: true, seat, invite, signal })) setHeld({ match });
    })().catch((error) => setHeld(({ match }) => ({ match, error })));
    return () => {
      control.abort();
      setHeld({});
    };
  }, [client, id, seat, invite]);

  const { match, error, busy = false } = held;

  async function act(action) {
    // Whatever becomes of the action no longer matters once a later position is on show.
    const note = (changes) => setHeld((now) => (now.match === match ? { match, ...changes } : now));
    note({ busy: true });
    await client.act(match, action, { patience: Infinity }).catch((error) => note({ error }));
  }

  return { match, error, busy, act };
}
