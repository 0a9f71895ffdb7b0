/** Asking the server. Addresses are relative to the home page, wherever that is mounted. */

export const root = new URL(document.documentElement.dataset.root ?? "./", location.href);

/** @param {string} path */
export const at = (path) => new URL(path, root).href;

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
 * @param {{token?: string | null, method?: string}} [options]
 * @returns {Promise<any>}
 */
export async function ask(path, body, { token, method } = {}) {
  const response = await fetch(at(path), {
    method: method ?? (body ? "POST" : "GET"),
    headers: token ? { authorization: `Bearer ${token}` } : {},
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  });
  const content = await response.json().catch(() => ({}));
  if (!response.ok) throw new Refusal(response.status, content);
  return content;
}
