// OAuth 2.1, by oauth4webapi. It is loaded only when it is needed.

import { Client } from "./client.js";
import { serverOf } from "./connection.js";
import { TatamiError } from "./errors.js";
import { pause } from "./waiting.js";

const PENDING = "tatami.sign-in";

/** A client for whichever account the player allows. `types/index.d.ts` describes the three ways. */
export async function signIn({ clientId, scope = "play", redirectUri, open, show, ...options }) {
  const url = serverOf(options.url);
  const oauth = await import("oauth4webapi");
  try {
    // Whoever names an http:// server has chosen it.
    const http = {
      [oauth.allowInsecureRequests]: url.startsWith("http:"),
      [oauth.customFetch]: options.fetch,
    };
    const found = await oauth.discoveryRequest(new URL(url), { ...http, algorithm: "oauth2" });
    const server = await oauth.processDiscoveryResponse(new URL(url), found);
    const flow = { oauth, server, app: { client_id: clientId }, scope, http };
    let token;
    if (open) token = await inAnotherWindow(flow, redirectUri, open);
    else if (show || !globalThis.document) token = await byDevice(flow, show ?? printLink);
    else token = await inThisPage(flow, redirectUri ?? location.origin + location.pathname);
    return new Client({ ...options, url, token });
  } catch (cause) {
    const code = cause.error ?? "sign_in_failed";
    const detail =
      code === "access_denied" ? "The player said no." : (cause.error_description ?? cause.message);
    throw Object.assign(new TatamiError(cause.status ?? 0, { code, detail }), { cause });
  }
}

/** The `link` to the consent page, and what must be remembered to check its answer. */
async function begin({ oauth, server, app, scope }, redirectUri) {
  const [verifier, state] = [oauth.generateRandomCodeVerifier(), oauth.generateRandomState()];
  const query = new URLSearchParams({
    ...app,
    response_type: "code",
    redirect_uri: redirectUri,
    scope,
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  });
  return {
    link: `${server.authorization_endpoint}?${query}`,
    issuer: server.issuer,
    redirectUri,
    verifier,
    state,
  };
}

async function finish({ oauth, server, app, http }, { redirectUri, verifier, state }, address) {
  const answer = oauth.validateAuthResponse(server, app, new URL(address), state);
  const response = await oauth.authorizationCodeGrantRequest(
    server,
    app,
    oauth.None(),
    answer,
    redirectUri,
    verifier,
    http,
  );
  return (await oauth.processAuthorizationCodeResponse(server, app, response)).access_token;
}

async function inAnotherWindow(flow, redirectUri, open) {
  if (!redirectUri) throw new TypeError("`open` needs a `redirectUri`.");
  const pending = await begin(flow, redirectUri);
  return finish(flow, pending, await open(pending.link));
}

async function inThisPage(flow, redirectUri) {
  const [pending, address] = [JSON.parse(sessionStorage.getItem(PENDING)), location.href];
  if (pending?.issuer === flow.server.issuer && new URL(address).searchParams.has("state")) {
    sessionStorage.removeItem(PENDING);
    history.replaceState(null, "", pending.page);
    return finish(flow, pending, address);
  }
  const fresh = await begin(flow, redirectUri);
  sessionStorage.setItem(PENDING, JSON.stringify({ ...fresh, page: address }));
  location.assign(fresh.link);
  // The page is going away.
  return new Promise(() => {});
}

const printLink = (link, code) => console.error(`Open ${link} and check that it shows the code ${code}.`);

async function byDevice({ oauth, server, app, scope, http }, show) {
  const asked = await oauth.deviceAuthorizationRequest(server, app, oauth.None(), { scope }, http);
  const device = await oauth.processDeviceAuthorizationResponse(server, app, asked);
  await show(device.verification_uri_complete, device.user_code);
  const end = Date.now() + device.expires_in * 1000;
  for (let seconds = device.interval; ;) {
    await pause(seconds * 1000);
    try {
      const response = await oauth.deviceCodeGrantRequest(
        server,
        app,
        oauth.None(),
        device.device_code,
        http,
      );
      return (await oauth.processDeviceCodeResponse(server, app, response)).access_token;
    } catch (failure) {
      // Without OAuth's `error`, the server was out of reach.
      const passing = [undefined, "authorization_pending", "slow_down"].includes(failure.error);
      if (!passing || Date.now() > end) throw failure;
      if (failure.error === "slow_down") seconds += 5;
    }
  }
}
