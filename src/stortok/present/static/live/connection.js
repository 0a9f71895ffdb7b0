/** What this browser hears from a table, and asks of it. */

import { complain } from "../site/notices.js";
import { ask, Refusal } from "../site/server.js";
import { language } from "../site/words.js";
import { Line } from "./line.js";
import { merged } from "./snapshot.js";

/** @import { Snapshot } from "./types.js" */
/** @typedef {{snapshot: (snapshot: Snapshot) => void, badToken: () => void, noTable: () => void}} Listeners */

export class Connection {
  /** @type {string | null} */
  token = null;
  /** The `seq` of the newest snapshot that has arrived. */
  seq = 0;
  /** @type {Snapshot | undefined} */
  #latest;
  #line;
  #on;

  /**
   * @param {string} address
   * @param {Listeners} on
   */
  constructor(address, on) {
    this.address = address;
    this.#on = on;
    this.#line = new Line(address, { ...on, message: (message) => this.#hear(message) });
  }

  /** @param {string | null} token */
  open(token) {
    this.token = token;
    this.#line.open({ token, _page: language });
  }

  /** Until `open` is called again. */
  close() {
    this.#line.close();
  }

  /**
   * Asks something of the table. What comes of it arrives on the socket.
   * @param {string} route one of those in present/tables.py
   * @param {object} [body]
   * @param {boolean} [repeatable] whether it counts once, however often it is sent
   * @returns {Promise<any>} null if it was refused, which the player has then been told
   */
  async send(route, body = {}, repeatable = route === "moves") {
    try {
      return await ask(`_/tables/${this.address}/${route}`, body, {
        token: this.token,
        repeatable,
      });
    } catch (error) {
      if (!(error instanceof Refusal && error.reason === "stale")) complain(error);
      return null;
    } finally {
      this.#line.probeSoon();
    }
  }

  /** @param {any} message */
  #hear(message) {
    if (!message._page) return;
    this.seq = message.seq;
    this.#latest = merged(this.#latest, message);
    this.#on.snapshot(this.#latest);
  }
}
