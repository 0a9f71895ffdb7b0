/** Who is at the table, as lists: the roster and the series' tally. */

import { button, fill, html } from "../site/dom.js";
import { confirmed } from "../site/notices.js";
import { _, language } from "../site/words.js";
import { portrait, standing } from "../table/seats.js";

/** @import { Sitter } from "../table/types.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Snapshot } from "./types.js" */

/** @param {Snapshot} snapshot */
export const isHost = ({ seat, players }) => seat !== null && players[seat].host;

/**
 * @param {Snapshot} snapshot
 * @returns {Sitter[]}
 */
export function sitters({ players, _page }) {
  return players.map(({ bot, away, online, open }, seat) => ({
    bot,
    away,
    offline: !(bot || online || open),
    animal: _page.animals[seat],
  }));
}

/**
 * @param {HTMLElement} list
 * @param {Snapshot} snapshot
 * @param {Connection} connection
 */
export function drawRoster(list, snapshot, connection) {
  const { names, ids } = snapshot._page;
  const rows = sitters(snapshot).map((sitter, seat) => {
    const { open, host, bot } = snapshot.players[seat];
    const name = names[seat];
    const notes = [seat === snapshot.seat && _("you"), host && _("host"), standing(sitter)];
    const remove = async () => {
      if (await confirmed(_("{name} loses the seat.", { name }), _("Remove"))) {
        connection.send("remove", { person: ids[seat] });
      }
    };
    const title = open ? html("i", "", _("Open seat")) : html("bdi", "", name);
    return html(
      "li",
      "",
      portrait(name, sitter),
      html("span", "who", title, html("small", "", notes.filter(Boolean).join(" · "))),
      isHost(snapshot) && !(open || host || bot) && button("", remove, _("Remove")),
    );
  });
  // Left alone when nothing changed, so that a button does not vanish under a finger.
  const content = rows.map((row) => row.textContent).join() + ids;
  if (list.dataset.content !== content) fill(list, ...rows);
  list.dataset.content = content;
}

/**
 * @param {HTMLElement} list
 * @param {Snapshot} snapshot
 */
export function drawTally(list, { players, _page: { names, ids } }) {
  const seats = [...players.keys()].sort((a, b) => ids[a] - ids[b]);
  const rows = seats.map((seat) => {
    const losses = players[seat].losses.toLocaleString(language, { maximumFractionDigits: 2 });
    return html("li", "", html("bdi", "", names[seat]), html("b", "", losses));
  });
  const head = html(
    "li",
    "",
    html("span", "", _("Player")),
    html("span", "", _("Times the Stortok")),
  );
  fill(list, head, ...rows);
}
