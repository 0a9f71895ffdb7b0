/**
 * What the server says about a table: see present/snapshot.py.
 *
 * @import { Line, Scene } from "../table/types.js"
 *
 * @typedef {object} Player
 * @property {string | null} bot
 * @property {boolean} open
 * @property {boolean} host
 * @property {boolean} online
 * @property {boolean} away
 * @property {number} losses
 *
 * @typedef {object} ForPage
 * @property {string[]} names
 * @property {number[]} ids
 * @property {(number | null)[]} animals
 * @property {Scene | null} scene
 * @property {Line[] | null} log
 * @property {number} pace
 * @property {boolean} solo
 * @property {number | null} patience
 * @property {string | null} address
 * @property {{seat: number, name: string}} [reaction]
 * @property {boolean} [hurried]
 * @property {boolean} [trouble]
 *
 * @typedef {object} Snapshot
 * @property {number} seq
 * @property {number | null} seat
 * @property {Player[]} players
 * @property {boolean} hints
 * @property {number | null} game
 * @property {string | null} seal
 * @property {ForPage} _page
 */

export {};
