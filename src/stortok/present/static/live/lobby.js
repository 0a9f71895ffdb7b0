/** The table before the deal. */

import { field, find } from "../site/dom.js";
import { drawLink } from "../site/links.js";
import { recall, remember } from "../site/memory.js";
import { announce, complain } from "../site/notices.js";
import { _ } from "../site/words.js";
import { drawRoster, isHost } from "./roster.js";

/** @import { Connection } from "./connection.js" */
/** @import { Snapshot } from "./types.js" */

/**
 * @param {Connection} connection
 * @returns {(snapshot: Snapshot) => void} draws it
 */
export function lobby(connection) {
  const panel = find("#lobby");
  const name = field("#guest-name");
  let joining = false;
  let present = "";
  name.value = recall("name", "");

  find("#join").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (joining) return;
    joining = true;
    const joined = await connection.send("join", { name: name.value });
    if (joined) {
      remember("name", name.value);
      connection.sitWith(joined.token);
    }
    joining = false;
  });
  find("#fill").addEventListener("submit", (event) => {
    event.preventDefault();
    connection.send("fill", { bot: field("#fill select").value });
  });

  return (snapshot) => {
    if (panel.hidden && !snapshot.game) drawLink(panel, `t/${connection.address}`).catch(complain);
    panel.hidden = Boolean(snapshot.game);
    if (snapshot.game) return;
    find("#join").hidden = snapshot.seat !== null;
    find("#fill").hidden = !isHost(snapshot);
    drawRoster(find(".roster", panel), snapshot, connection);
    const names = snapshot._page.names.filter(Boolean).join(", ");
    if (names !== present) announce(_("At the table: {names}.", { names }));
    present = names;
  };
}
