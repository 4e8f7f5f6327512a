// The API's own shapes come from openapi.d.ts, which `npm install` makes from the OpenAPI document.

import type { components, operations } from "./openapi.js";

export type Schemas = components["schemas"];
export type Game = Schemas["Match"]["game"];
/** Checking its `game` narrows its `state` and `legal_actions`. */
export type Match<G extends Game = Game> = Extract<Schemas["Match"], { game: G }>;
export type NewMatch<G extends Game = Game> = Schemas["NewMatch"] & { game: G };
export type Action<G extends Game = Game> = Match<G>["legal_actions"][number];
export type Event = Schemas["Event"];
export type Labelled<M> = M & { prompt: string; summary: string; labels: Schemas["Label"][] };
type Query<Name extends keyof operations> = NonNullable<operations[Name]["parameters"]["query"]>;

export class TatamiError extends Error {
  /** 0 if there was no HTTP answer. */
  status: number;
  /** The server's, or `unreachable`. From `signIn`, OAuth's own error or `sign_in_failed`. */
  code: Schemas["Problem"]["code"] | (string & {});
  reason: string;
  params: Record<string, unknown>;
  errors: Schemas["Fault"][];
  /** In seconds, or 0. */
  retryAfter: number;
  /** Whether the same request may well succeed later. */
  readonly passing: boolean;
}

export interface ClientOptions {
  /** The address of any of the server's pages. By default TATAMI_URL, else the local server. */
  url?: string;
  /** By default TATAMI_TOKEN. */
  token?: string | null;
  /** The seconds to wait for an answer before sending again. By default 10. */
  timeout?: number;
  /** The seconds for which a request that is safe to repeat is repeated. By default 30. */
  patience?: number;
  fetch?: typeof fetch;
}

export interface CallOptions {
  signal?: AbortSignal;
  patience?: number;
  /** Adds `prompt`, `summary` and `labels` to the match. */
  labels?: boolean;
}

export interface Viewpoint {
  seat?: number | "spectator" | "all";
  invite?: string;
}

type ReadOptions = Viewpoint & Omit<CallOptions, "patience">;
type Values = Record<string, string | number | boolean | null | undefined>;

export class Client {
  constructor(options?: ClientOptions);
  url: string;
  readonly token: string | undefined;

  me(): Promise<Schemas["Account"]>;
  createMatch<G extends Game>(settings: NewMatch<G>, options?: CallOptions): Promise<Match<G>>;
  match<G extends Game = Game>(id: string, options?: ReadOptions & { at?: number }): Promise<Match<G>>;
  matches(filters?: Query<"listMatches">): AsyncGenerator<Schemas["MatchSummary"]>;
  events(id: string, query?: Query<"listEvents">): AsyncGenerator<Event>;
  act<M extends Match>(match: M, action: M["legal_actions"][number], options?: CallOptions): Promise<M>;
  undo<M extends Match>(match: M, options?: CallOptions): Promise<M>;
  join(id: string, options?: CallOptions & Schemas["SeatRequest"]): Promise<Match>;
  /** Gives up a seat before the start, declines an invitation, or aborts your match between AI seats. */
  leave(id: string, options?: CallOptions): Promise<Match>;
  resign(id: string, options?: CallOptions): Promise<Match>;

  /** The match as it is, and again whenever it has changed, until it ends or the signal aborts. */
  follow<G extends Game = Game>(
    id: string,
    options: ReadOptions & { labels: true },
  ): AsyncGenerator<Labelled<Match<G>>>;
  follow<G extends Game = Game>(id: string, options?: ReadOptions): AsyncGenerator<Match<G>>;
  /** The public feed's entries after a cursor. With `follow: false` it stops at the present. */
  feed(options?: {
    after?: string;
    game?: Game;
    follow?: boolean;
    signal?: AbortSignal;
  }): AsyncGenerator<Schemas["FeedEntry"]>;
  /** A match's, a tournament's or the account's stream, reopened whenever it drops. Answers what stops it. */
  listen(
    path: string,
    options: {
      query?: Values;
      on: Record<string, (data: any) => void>;
      onConnection?(connected: boolean, error?: TatamiError): void;
    },
  ): () => void;

  /** Calls any route. Only a GET is repeated, unless `tries` allows more. A string or a Blob is sent as it is. */
  request<T = unknown>(
    method: "GET" | "POST" | "PATCH" | "DELETE",
    path: string,
    options?: Omit<CallOptions, "labels"> & {
      query?: Values;
      body?: unknown;
      headers?: Record<string, string>;
      tries?: number;
    },
  ): Promise<T>;
  /** A POST that makes one new thing, however often it has to be sent. */
  create<T = unknown>(path: string, body: unknown): Promise<T>;
  /** Every item of a list, fetching its pages as they are needed. */
  items<T = unknown>(path: string, query?: Values): AsyncGenerator<T>;
}

export interface SignInOptions extends Omit<ClientOptions, "token"> {
  /** What the app calls itself. */
  clientId: string;
  /** By default `play`. */
  scope?: "identity" | "read" | "play";
  /** In a browser, by default this page. */
  redirectUri?: string;
  /** For a native app: opens the link in a browser, and answers the address at which that came back. */
  open?(link: string): Promise<string>;
  /** For the device flow: shows the link and the code. Without a browser, they are printed by default. */
  show?(link: string, code: string): unknown;
}

/**
 * A client for whichever account the player allows. In a browser, without `open` or `show`, the page leaves
 * for the consent page. Call it again when the page loads afterwards, and it answers.
 */
export function signIn(options: SignInOptions): Promise<Client>;

export interface RunOptions<G extends Game> extends Omit<ClientOptions, "patience"> {
  /** Whether to accept an invitation. By default true. */
  accept?: boolean | ((match: Match) => boolean | Promise<boolean>);
  /** A match to create whenever there is room. */
  challenge?: NewMatch<G>;
  /** What to wait for in the queue whenever there is room. */
  queue?: Schemas["NewQueueEntry"];
  /** Answer the ended matches once there are this many. By default, play for ever. */
  matches?: number;
  /** The most matches to be in at a time. By default 50. */
  atOnce?: number;
  /** Whether the match that `decide` gets has its `events` so far. */
  history?: boolean;
  onEnd?(match: Match<G>): unknown;
  /** Told when `decide` throws or its action is illegal. It is then asked again, ever later. */
  onError?(error: unknown): void;
  /** Stops the bot. Its matches go on, and a later run takes them up. */
  signal?: AbortSignal;
}

/** Plays every match of one account. `decide` answers one of the match's `legal_actions`. */
export function run<G extends Game = Game>(
  decide: (match: Match<G> & { events?: Event[] }) => Action<G> | Promise<Action<G>>,
  options?: RunOptions<G>,
): Promise<Match<G>[]>;

export interface Position<G extends Game = Game> {
  /** Its handle. */
  position: number;
  to_act: number | null;
  legal_actions: Action<G>[];
  result: Match["result"];
}

/** `tatami engine` as a child process, and so only in Node. */
export class Engine {
  constructor(options?: { command?: string[] });
  new<G extends Game>(settings: {
    game: G;
    seats: number;
    seed?: string;
    options?: object;
    edition?: string | object;
  }): Promise<Position<G>>;
  fromMatch<M extends Match>(
    match: M,
    options?: { events?: Event[]; seed?: string; edition?: string | object },
  ): Promise<Position<M["game"]>>;
  step<G extends Game>(position: Position<G>, action: Action<G>): Promise<Position<G>>;
  view<G extends Game>(position: Position<G>, seat: number): Promise<NonNullable<Match<G>["state"]>>;
  /** By seat, what the review's engine expects. */
  evaluate(position: Pick<Position, "position">): Promise<number[]>;
  choose<G extends Game>(position: Position<G>, level: string): Promise<Action<G>>;
  drop(positions: Pick<Position, "position">[]): Promise<void>;
  close(): void;
}
