// Requests to the API, which outlast a bad network, a rate limit or a restart of the server.

import { TatamiError } from "./errors.js";
import { backoff, pause, throwIfAborted, within } from "./waiting.js";

const PREFIX = "/api/v1";

/** The server's root, from that or from the address of its API, its reference or any of its pages. */
export function serverOf(url = globalThis.process?.env?.TATAMI_URL || "http://127.0.0.1:8000") {
  if (!/^https?:\/\//i.test(url.trim()))
    throw new TypeError(`The server's URL must start with http:// or https://, not ${JSON.stringify(url)}.`);
  return url.trim().replace(/(\/+docs|\/+api\/v1)?\/*([?#].*)?$/, "");
}

/** An `Idempotency-Key`. It need only differ from the account's others. */
export const newKey = () =>
  [Date.now(), Math.random(), Math.random()].map((part) => part.toString(36)).join("-");

/** The host of a whole URL, such as a page's `next`, is dropped: behind a proxy it may be the wrong one. */
const routeOf = (path) => path.replace(/^(https?:\/\/.*?)?\/api\/v1(?=\/)/, "").replace(/^\/?/, "/");

export class Connection {
  #fetch;
  #token;

  constructor({
    url,
    token = globalThis.process?.env?.TATAMI_TOKEN,
    timeout = 10,
    patience = 30,
    fetch,
  } = {}) {
    Object.assign(this, { url: serverOf(url), timeout, patience });
    this.#fetch = fetch;
    this.#token = token?.trim();
  }

  get token() {
    return this.#token;
  }

  /** Empty values of the query are left out. */
  urlOf(path, query = {}) {
    const search = Object.entries(query)
      .filter(([, value]) => (value ?? "") !== "")
      .map(([name, value]) => `${encodeURIComponent(name)}=${encodeURIComponent(value)}`)
      .join("&");
    return this.url + PREFIX + routeOf(path) + (search && (path.includes("?") ? "&" : "?") + search);
  }

  /** One attempt. A `token` of null asks as a visitor would. */
  async send(
    method,
    path,
    { query, body, headers, signal, token = this.token, timeout = this.timeout } = {},
  ) {
    const route = routeOf(path).split("?")[0];
    const isFile = typeof body === "string" || body instanceof Blob;
    const request = {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { "Content-Type": "application/json" }),
        ...headers,
      },
      body: isFile ? body : JSON.stringify(body),
    };
    const [response, text] = await within(timeout * 1000, signal, async (signal) => {
      const response = await (this.#fetch ?? fetch)(this.urlOf(path, query), { ...request, signal });
      return [response, await response.text()];
    }).catch(() => {
      throwIfAborted(signal);
      throw new TatamiError(0, { code: "unreachable", detail: "The server cannot be reached.", path: route });
    });
    return contentOf(response, text, route);
  }

  /** Calls any route. Only a GET is repeated, unless `tries` allows more. */
  async request(method, path, options = {}) {
    const { tries = method === "GET" ? Infinity : 1, patience = this.patience, signal } = options;
    let giveUpAt;
    for (let failures = 1; ; failures++) {
      try {
        return await this.send(method, path, options);
      } catch (error) {
        if (!error.passing || failures >= tries) throw error;
        giveUpAt ??= Date.now() + patience * 1000;
        const ms = Math.max(error.retryAfter * 1000, backoff(failures));
        if (Date.now() + ms > giveUpAt) throw error;
        await pause(ms, signal);
      }
    }
  }

  /** A POST that makes one new thing, however often it has to be sent. */
  create(path, body, { key = newKey(), ...options } = {}) {
    return this.request("POST", path, {
      tries: Infinity,
      ...options,
      body,
      headers: { "Idempotency-Key": key },
    });
  }

  /** Every item of a list, fetching its pages as they are needed. */
  async *items(path, query, options) {
    let page = await this.request("GET", path, { ...options, query: { limit: 200, ...query } });
    yield* page.results;
    while (page.next) {
      page = await this.request("GET", page.next, options);
      yield* page.results;
    }
  }
}

function contentOf(response, text, path) {
  const { ok, status, headers } = response;
  const kind = headers.get("Content-Type") ?? "";
  if (ok && !text) return null;
  if (ok && kind.startsWith("application/json")) return JSON.parse(text);
  // A page of HTML is a proxy's, or a captive portal's.
  if (ok && !kind.startsWith("text/html")) return text;
  const problem = kind.includes("problem+json")
    ? JSON.parse(text)
    : { code: "unreachable", detail: `The server answered ${status}, but not as a Tatami server does.` };
  throw new TatamiError(status, { ...problem, path }, Number(headers.get("Retry-After")) || 0);
}
