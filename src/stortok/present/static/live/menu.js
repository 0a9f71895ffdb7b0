/** The table's menu and its seal. */

import { dialog, field, find, findAll } from "../site/dom.js";
import { showLink } from "../site/links.js";
import { rememberPlace } from "../site/memory.js";
import { confirmed } from "../site/notices.js";
import { root } from "../site/server.js";
import { _ } from "../site/words.js";
import { drawRoster, isHost } from "./roster.js";

/** @import { Connection } from "./connection.js" */
/** @import { Snapshot } from "./types.js" */

/**
 * @param {Connection} connection
 * @returns {(snapshot: Snapshot) => void} draws it
 */
export function menu(connection) {
  const box = dialog("menu");
  const [pace, hints] = [field("#pace"), field("[name=hints]")];
  const page = `t/${connection.address}`;
  let tablePace = 0;

  /**
   * @param {string} question
   * @param {string} yes
   * @param {string} route
   */
  async function part(question, yes, route) {
    connection.parting = await confirmed(question, yes);
    connection.parting &&= Boolean(await connection.send(route));
    if (connection.parting) {
      rememberPlace(connection.address, { token: null });
      location.assign(root);
    }
  }

  find("#open-menu").onclick = () => box.showModal();
  find("#show-seal").onclick = () => dialog("seal").showModal();
  find("#invite").onclick = () =>
    showLink(page, _("Spectators see only the cards that are public."));
  find("#move-seat").onclick = () =>
    showLink(
      `${page}#seat=${connection.token}`,
      _(
        "Open this on your other device. Keep it to yourself: whoever has it can see your cards and play them.",
      ),
    );
  find("#leave").onclick = () =>
    part(
      _("You give up your seat for good. Once the cards are dealt, a bot takes it over."),
      _("Leave the table"),
      "leave",
    );
  find("#delete").onclick = () =>
    part(
      _("The table and all its games are deleted for everyone."),
      _("Delete the table"),
      "delete",
    );
  find("#options").onchange = () =>
    connection.send("options", {
      hints: hints.checked,
      pace: pace.value ? Number(pace.value) : tablePace,
    });

  return (snapshot) => {
    drawRoster(find(".roster", box), snapshot, connection);
    for (const control of findAll("[data-for]", box)) {
      control.hidden = control.dataset.for === "host" ? !isHost(snapshot) : snapshot.seat === null;
    }
    tablePace = snapshot._page.pace;
    pace.value = `${tablePace}`;
    hints.checked = snapshot.hints;
    find("#show-seal").textContent = _("Seal {seal}", { seal: `${snapshot.seal?.slice(0, 8)}…` });
    find("#seal code").textContent = snapshot.seal;
  };
}
