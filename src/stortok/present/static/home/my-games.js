/** The home page's lists of this browser's games. */

import { fill, find, html, link } from "../site/dom.js";
import { places } from "../site/memory.js";
import { ask, at } from "../site/server.js";
import { _, language } from "../site/words.js";

/**
 * @typedef {{table: string, names: string[], members: number[], dealt: boolean, over: boolean, time: number}} Unfinished
 * @typedef {{game: string, table: string | null, names: string[], losers: number[], seating: (number | null)[] | null, time: number}} Past
 */

const LATEST = 500;

export async function drawMyGames() {
  const known = places();
  const addresses = Object.keys(known).slice(-LATEST);
  if (!addresses.length) return;
  /** @type {{tables: Unfinished[], games: Past[]}} */
  const { tables, games } = await ask("_/my-games", { addresses });
  /** @param {string} table */
  const own = (table) => [known[table].chair, ...(known[table].people ?? [])];
  // A table with other people at it lasts from game to game.
  const unfinished = tables.filter(
    ({ table, members, over }) =>
      known[table].token &&
      (!over || members.length > 1) &&
      (own(table).every((id) => id === undefined) || members.some((id) => own(table).includes(id))),
  );
  unfinished.sort((a, b) => b.time - a.time);
  drawList(
    "#unfinished",
    unfinished.map(({ table, names, dealt, over, time }) =>
      entry(`t/${table}`, names, dealt && !over ? _("In play") : _("Waiting for players"), time),
    ),
  );
  drawList(
    "#past",
    games.flatMap((past) => {
      const ids = past.table ? own(past.table) : [];
      const seats = (past.seating ?? []).flatMap((id, at) => (ids.includes(id ?? -1) ? at : []));
      if (past.table && !seats.length) return [];
      const seat = seats.length === 1 ? seats[0] : -1;
      const path = `g/${past.game}${seat < 0 ? "" : `?seat=${seat}`}`;
      const row = entry(path, past.names, outcome(past, seat), past.time);
      if (past.table) row.append(link("fine", at(`t/${past.table}`), _("Table")));
      return row;
    }),
  );
}

/**
 * @param {Past} past
 * @param {number} seat
 */
function outcome({ losers, names }, seat) {
  if (!losers.length) return _("Unfinished");
  if (losers.length > 1) return _("Stalemate");
  if (losers[0] === seat) return _("You were the Stortok");
  return _("{name} was the Stortok", { name: names[losers[0]] });
}

/**
 * @param {string} path
 * @param {string[]} names
 * @param {string} state
 * @param {number} time
 */
function entry(path, names, state, time) {
  const when = new Date(time * 1000).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const title = html("b", "", names.filter(Boolean).join(", "));
  return html("li", "", link("", at(path), title, html("span", "fine", `${state} · ${when}`)));
}

/**
 * @param {string} selector
 * @param {HTMLElement[]} rows
 */
function drawList(selector, rows) {
  fill(find(`${selector} ul`), ...rows);
  find(selector).hidden = !rows.length;
}
