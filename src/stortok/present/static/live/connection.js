/** This browser's line to its table: the seat's token, the socket, and requests. */

import { find } from "../site/dom.js";
import { places, rememberPlace } from "../site/memory.js";
import { complain, toast } from "../site/notices.js";
import { ask, Refusal } from "../site/server.js";
import { address, openSocket } from "../site/transport.js";
import { _, language } from "../site/words.js";

/** @import { Snapshot } from "./types.js" */

const HEARTBEAT = 15_000;
const ANSWER_TIME = 5000;
const [BAD_TOKEN, NO_TABLE] = [4401, 4404];

export class Connection {
  address = address;
  /** @type {string | null} */
  token = places()[this.address]?.token ?? null;
  /** The `seq` of the newest snapshot that has arrived. */
  seq = 0;
  /** Set while the player leaves or deletes the table, when losing it is no news. */
  parting = false;
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;
  #onSnapshot;

  /** @param {(snapshot: Snapshot) => void} onSnapshot */
  constructor(onSnapshot) {
    this.#onSnapshot = onSnapshot;
    this.#takeSeatFromLink();
    addEventListener("hashchange", () => this.#takeSeatFromLink());
    addEventListener("online", () => this.#open());
    // A phone that has slept may hold a socket that is dead without knowing it.
    document.addEventListener("visibilitychange", () => !document.hidden && this.#probe());
  }

  /** @param {string | null} token */
  sitWith(token) {
    this.token = token;
    const kept = rememberPlace(this.address, { token });
    // Without storage, the address bar is all that can bring the seat back after a reload.
    history.replaceState(null, "", kept || !token ? location.pathname : `#seat=${token}`);
    this.#open();
  }

  /**
   * Asks something of the table. What comes of it arrives on the socket.
   * @param {string} route one of those in present/tables.py
   * @param {object} [body]
   * @returns {Promise<any>} null if it was refused, which the player has then been told
   */
  async send(route, body = {}) {
    try {
      return await ask(`_/tables/${address}/${route}`, body, { token: this.token });
    } catch (error) {
      if (!(error instanceof Refusal && error.reason === "stale")) complain(error);
      return null;
    } finally {
      this.#expectAnswer(() => this.#probe(), 1000);
    }
  }

  async #takeSeatFromLink() {
    const token = new URLSearchParams(location.hash.slice(1)).get("seat");
    if (!token) return this.#open();
    try {
      // An old link must not replace a seat that this browser holds.
      await ask(`_/tables/${address}/look`, {}, { token });
      this.sitWith(token);
    } catch (error) {
      complain(error);
      this.#open();
    }
  }

  #open() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    const socket = openSocket(`api/tables/${address}/live`);
    this.#socket = socket;
    this.#expectAnswer(() => this.#lost(), 2 * ANSWER_TIME);
    socket.onopen = () => socket.send(JSON.stringify({ token: this.token, _page: language }));
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      find("#offline").hidden = true;
      this.#expectAnswer(() => this.#probe(), HEARTBEAT);
      const message = JSON.parse(data);
      if (!message._page) return;
      this.seq = message.seq;
      this.#onSnapshot(message);
    };
    socket.onclose = ({ code }) => {
      if (this.parting) return;
      if (code === NO_TABLE) return location.reload();
      if (code !== BAD_TOKEN) return this.#lost();
      toast(_("That seat is not yours, or no longer is."));
      this.sitWith(null);
    };
  }

  #probe() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return this.#open();
    this.#socket.send("{}");
    this.#expectAnswer(() => this.#lost(), ANSWER_TIME);
  }

  #lost() {
    find("#offline").hidden = this.#failures === 0;
    const wait = Math.min(4000, 250 * 2 ** this.#failures++) * (0.5 + Math.random());
    this.#expectAnswer(() => this.#open(), wait);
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
