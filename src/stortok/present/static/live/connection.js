/** This browser's line to a table: the socket, and requests. */

import { findAll } from "../site/dom.js";
import { complain } from "../site/notices.js";
import { ask, Refusal } from "../site/server.js";
import { openSocket } from "../site/transport.js";
import { language } from "../site/words.js";
import { merged } from "./snapshot.js";

/** @import { Snapshot } from "./types.js" */
/** @typedef {{snapshot: (snapshot: Snapshot) => void, badToken: () => void, noTable: () => void}} Listeners */

const HEARTBEAT = 15_000;
const ANSWER_TIME = 5000;
const [BAD_TOKEN, NO_TABLE] = [4401, 4404];

export class Connection {
  /** @type {string | null} */
  token = null;
  /** The `seq` of the newest snapshot that has arrived. */
  seq = 0;
  /** @type {WebSocket | undefined} none while the line is closed on purpose */
  #socket;
  /** @type {Snapshot | undefined} */
  #latest;
  #failures = 0;
  #timer = 0;
  #on;

  /**
   * @param {string} address
   * @param {Listeners} on
   */
  constructor(address, on) {
    this.address = address;
    this.#on = on;
    addEventListener("online", () => this.#socket && this.open(this.token));
    // A phone that has slept may hold a socket that is dead without knowing it.
    document.addEventListener("visibilitychange", () => !document.hidden && this.#probe());
  }

  /** @param {string | null} token */
  open(token) {
    this.close();
    this.token = token;
    const socket = openSocket(`api/tables/${this.address}/live`);
    this.#socket = socket;
    this.#expectAnswer(() => this.#lost(), 2 * ANSWER_TIME);
    socket.onopen = () => socket.send(JSON.stringify({ token, _page: language }));
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      for (const line of findAll("#offline")) line.hidden = true;
      this.#expectAnswer(() => this.#probe(), HEARTBEAT);
      const message = JSON.parse(data);
      if (!message._page) return;
      this.seq = message.seq;
      this.#latest = merged(this.#latest, message);
      this.#on.snapshot(this.#latest);
    };
    socket.onclose = ({ code }) => {
      if (code !== NO_TABLE && code !== BAD_TOKEN) return this.#lost();
      this.close();
      if (code === NO_TABLE) this.#on.noTable();
      else this.#on.badToken();
    };
  }

  /** Until `open` is called again. */
  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  /**
   * Asks something of the table. What comes of it arrives on the socket.
   * @param {string} route one of those in present/tables.py
   * @param {object} [body]
   * @param {boolean} [repeatable] whether it counts once, however often it is sent
   * @returns {Promise<any>} null if it was refused, which the player has then been told
   */
  async send(route, body = {}, repeatable = false) {
    try {
      return await ask(`_/tables/${this.address}/${route}`, body, {
        token: this.token,
        repeatable,
      });
    } catch (error) {
      if (!(error instanceof Refusal && error.reason === "stale")) complain(error);
      return null;
    } finally {
      if (this.#socket) this.#expectAnswer(() => this.#probe(), 1000);
    }
  }

  #probe() {
    if (!this.#socket) return;
    if (this.#socket.readyState !== WebSocket.OPEN) return this.open(this.token);
    this.#socket.send("{}");
    this.#expectAnswer(() => this.#lost(), ANSWER_TIME);
  }

  #lost() {
    for (const line of findAll("#offline")) line.hidden = this.#failures === 0;
    const wait = Math.min(4000, 250 * 2 ** this.#failures++) * (0.5 + Math.random());
    this.#expectAnswer(() => this.open(this.token), wait);
  }

  /**
   * @param {() => void} otherwise what to do if nothing is heard in time
   * @param {number} milliseconds
   */
  #expectAnswer(otherwise, milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(otherwise, milliseconds);
  }
}
