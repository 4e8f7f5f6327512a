// What the SDK must outlast, against a real server: `node scenes.mjs NAME`.

import assert from "node:assert/strict";
import { Client, Engine, run, signIn, TatamiError } from "tatami-client";

const SOLO = { game: "strawberry-ninja", seats: ["me"], seed: "scenes" };
const PAIR = { game: "strawberry-ninja", seats: ["me", "me"] };
const first = (match) => match.legal_actions[0];
const all = async (items, found = []) => {
  for await (const item of items) found.push(item);
  return found;
};

async function guest(options) {
  const { token } = await new Client().request("POST", "/accounts");
  return new Client({ token, ...options });
}

const scenes = {
  async lost_answers_silence_and_a_gateway_change_nothing() {
    const troubles = [
      (...request) => fetch(...request).then(() => Promise.reject(new TypeError("reset"))),
      (_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject)),
      async () => new Response("<h1>Bad gateway</h1>", { status: 502 }),
    ];
    // The first attempt at each of creating, following and acting meets its own trouble.
    const planned = {
      "/matches": [troubles[0]],
      "/wait": [troubles[1]],
      "/actions": [troubles[0], troubles[2]],
    };
    const client = await guest({
      timeout: 2,
      fetch: (url, init) => (planned[url.match(/\/\w+(?=\?|$)/)[0]]?.shift() ?? fetch)(url, init),
    });
    const match = await client.createMatch(SOLO);
    const versions = [];
    for await (const now of client.follow(match.id)) {
      if (versions.push(now.version) < 3) await client.act(now, first(now));
      else if (!now.ended_at) await client.resign(now.id);
    }
    assert.deepEqual(Object.values(planned).flat(), []);
    assert.deepEqual(
      versions.slice(0, 3),
      [0, 1, 2].map((step) => match.version + step),
    );
    assert.equal((await all(client.matches({ mine: true }))).length, 1);
    assert.equal((await all(client.events(match.id))).filter(({ type }) => type === "action").length, 2);
  },

  async a_move_that_a_restore_has_lost_is_asked_for_again() {
    // A twin without the move stands in for the backup.
    let restored = false;
    const client = await guest({
      timeout: 1,
      fetch: (url, init) => fetch(restored ? url.replace(match.id, twin.id) : url, init),
    });
    const [match, twin] = [await client.createMatch(SOLO), await client.createMatch({ ...SOLO, seed: "new" })];
    const following = client.follow(match.id);
    await client.act((await following.next()).value, first(match));
    restored = true;
    assert.equal((await following.next()).value.version, match.version);
    await assert.rejects(client.act(match, first(match)), { reason: "history_rewound" });
    await client.act(twin, first(twin));
    assert.equal((await following.next()).value.version, match.version + 1);
  },

  async refusals_and_a_revoked_token_are_reported() {
    const client = await guest();
    await assert.rejects(
      client.createMatch({ game: "ninjato", seats: ["me", "ai"], rated: true }),
      (error) => {
        assert.deepEqual(
          [error.status, error.code, error.reason],
          [400, "invalid_request", "guest_in_rated_match"],
        );
        return error instanceof TatamiError;
      },
    );
    const following = client.follow((await client.createMatch(SOLO)).id);
    await following.next();
    const ends = [following.next(), run(() => new Promise(() => {}), { token: client.token })];
    const checked = ends.map((end) => assert.rejects(end, { status: 401, reason: "token_revoked" }));
    await client.request("POST", "/logout");
    await Promise.all(checked);
  },

  async the_feed_is_followed_from_a_cursor() {
    const client = await guest();
    const { cursor } = await client.request("GET", "/feed", { query: { after: "latest" } });
    const match = await client.createMatch({ ...SOLO, visibility: "public" });
    const versions = [];
    for await (const entry of client.feed({ after: cursor }))
      if (entry.match_id === match.id && versions.push(entry.event.version) === match.version) break;
    assert.deepEqual(versions, [1, 2]);
    const again = await all(client.feed({ after: cursor, follow: false }));
    assert.equal(again.filter((entry) => entry.match_id === match.id).length, 2);
  },

  async bots_meet_by_invitation_and_in_the_queue() {
    const [host, rival] = [await guest(), await guest()];
    const seats = ["me", `@${(await rival.me()).username}`];
    const queue = { game: PAIR.game, pace: "daily" };
    for (const [hosts, rivals] of [
      [{ challenge: { ...PAIR, seats } }, {}],
      [{ queue }, { queue }],
    ]) {
      const errors = [];
      let asked = 0;
      const play = (client, options) =>
        run(
          async (match) => {
            assert.deepEqual(
              match.events.map(({ version }) => version - 1),
              [...Array(match.version).keys()],
            );
            if (++asked === 1) throw new Error("A bug in the bot.");
            if (asked === 6)
              await Promise.all([host, rival].map((each) => each.resign(match.id).catch(() => {})));
            return first(match);
          },
          {
            token: client.token,
            matches: 1,
            history: true,
            onError: ({ message }) => errors.push(message),
            ...options,
          },
        );
      const [[one], [other]] = await Promise.all([play(host, hosts), play(rival, rivals)]);
      assert.deepEqual([one.id, errors], [other.id, ["A bug in the bot."]]);
    }
    assert.deepEqual(await all(host.items("/queue")), []);
  },

  async a_native_app_and_a_terminal_sign_in() {
    const player = await guest();
    const consent = (approve, tamper = String) => ({
      clientId: "Scenes",
      redirectUri: "com.example.app:/done",
      async open(link) {
        const page = (await fetch(link, { redirect: "manual" })).headers.get("Location");
        const body = { ...Object.fromEntries(new URLSearchParams(page.split("?")[1])), approve };
        return tamper((await player.request("POST", "/oauth/approvals", { body })).redirect_to);
      },
    });
    const show = (_, code) => player.request("POST", `/oauth/devices/${code}`);
    for (const way of [consent(true), { clientId: "Scenes", show }])
      assert.equal((await (await signIn(way)).me()).id, (await player.me()).id);
    await assert.rejects(signIn(consent(false)), { code: "access_denied" });
    for (const name of ["state", "iss"]) {
      const foreign = consent(true, (address) => address.replace(`${name}=`, `${name}=x`));
      await assert.rejects(signIn(foreign), { code: "sign_in_failed" });
    }
  },

  async the_engine_steps_and_says_what_is_wrong() {
    const engine = new Engine();
    const start = await engine.new({ game: "ninjato", seats: 2, seed: "scenes" });
    const next = await engine.step(start, { type: "visit_dojo" });
    assert.equal((await engine.view(next, 0)).phase, "dojo");
    assert.equal((await engine.evaluate(next)).length, 2);
    await assert.rejects(engine.step(next, { type: "visit_dojo" }), { code: "illegal_action" });
    engine.close();
    await assert.rejects(new Engine({ command: ["./no-such-program"] }).view(start, 0), {
      code: "engine_stopped",
    });
  },
};

await scenes[process.argv[2]]();
