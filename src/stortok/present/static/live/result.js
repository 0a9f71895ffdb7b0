/** The panel at the end of a game. */

import { find } from "../site/dom.js";
import { at } from "../site/server.js";
import { _ } from "../site/words.js";
import { drawTally } from "./roster.js";

/** @import { Scene } from "../table/types.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Snapshot } from "./types.js" */

/** @param {Scene} scene */
function verdict({ losers, names, seat }) {
  if (losers.length > 1) {
    const sharing = losers.map((loser) => names[loser]).join(", ");
    return _("Stalemate. The loss is shared by {names}.", { names: sharing });
  }
  if (losers[0] === seat) return _("You are the Stortok!");
  return _("{name} is the Stortok!", { name: names[losers[0]] });
}

export function removeResult() {
  const panel = document.querySelector("[data-result]");
  if (panel?.contains(document.activeElement)) find(".hand").focus({ preventScroll: true });
  panel?.remove();
}

/**
 * @param {Snapshot} snapshot
 * @param {Scene} scene
 * @param {Connection} connection
 */
export function showResult(snapshot, scene, connection) {
  if (document.querySelector("[data-result]")) return;
  const template = /** @type {HTMLTemplateElement} */ (find("template#result"));
  const panel = find("[data-result]", document.importNode(template.content, true));
  const game = at(`g/${snapshot._page.address}`);
  const seat = scene.seat === null ? "" : `?seat=${scene.seat}`;
  panel.dataset.result = scene.losers.join(" ");
  find("h2", panel).textContent = verdict(scene);
  drawTally(find(".tally", panel), snapshot);
  find(".replay", panel).setAttribute("href", `${game}${seat}`);
  find(".review", panel).setAttribute("href", `${game}${seat}#review`);
  find(".rematch", panel).hidden = scene.seat === null;
  find(".rematch", panel).onclick = () => connection.send("rematch", { seq: snapshot.seq });
  find(".middle").append(panel);
  if (!document.querySelector("dialog[open]")) panel.focus({ preventScroll: true });
}
