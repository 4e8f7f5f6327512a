/** A refusal. `code` is the server's, or `unreachable` if nothing that speaks the API answered. */
export class TatamiError extends Error {
  name = "TatamiError";

  /** `status` is 0 if there was no HTTP answer. `path` is the route that was asked. */
  constructor(status, { code, detail, reason = code, params = {}, errors = [], path }, retryAfter = 0) {
    super(detail);
    Object.assign(this, { status, code, reason, params, errors, path, retryAfter });
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return this.status === 0 ? this.code === "unreachable" : [429, 502, 503, 504].includes(this.status);
  }
}
