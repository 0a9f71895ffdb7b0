/** Asking the host a question of present/questions.py. */

import { request } from "./transport.js";

export { at, root } from "./transport.js";

export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{reason?: string, detail?: string}} body
   */
  constructor(status, body) {
    super(body.detail ?? `HTTP ${status}`);
    this.status = status;
    this.reason = body.reason;
  }
}

/**
 * A GET, or with a body a POST. Throws a `Refusal` if the server says no.
 * @param {string} path
 * @param {object} [body]
 * @param {{token?: string | null}} [options]
 * @returns {Promise<any>}
 */
export async function ask(path, body, { token } = {}) {
  const response = await request(path, {
    method: body ? "POST" : "GET",
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: body instanceof Blob ? body : body && JSON.stringify(body),
  });
  const content = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(response.status, content);
  return content;
}
