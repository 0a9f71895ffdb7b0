/** Playing with other people: reactions, and a bot for whoever keeps the table waiting. */

import { button, dialog, fill, find } from "../site/dom.js";
import { announce } from "../site/notices.js";
import { _ } from "../site/words.js";

/** @import { Connection } from "./connection.js" */
/** @import { Snapshot } from "./types.js" */

/** @type {Record<string, string>} */
export const REACTIONS = {
  hello: _("Hello!"),
  well_played: _("Well played!"),
  oops: _("Oops!"),
  thinking: _("Let me think…"),
  good_game: _("Good game!"),
};

/**
 * @param {Connection} connection
 * @returns {(snapshot: Snapshot) => void} draws it
 */
export function tableTalk(connection) {
  const box = dialog("reactions");
  const notice = find("#notice");
  let timer = 0;

  const choices = Object.entries(REACTIONS).map(([reaction, text]) => {
    const react = () => {
      box.close();
      connection.send("react", { reaction });
    };
    return button("", react, text);
  });
  fill(find(".stack", box), ...choices);
  find("#react").onclick = () => box.showModal();

  /**
   * @param {string} text
   * @param {string} action
   * @param {string} route
   */
  function offer(text, action, route) {
    if (notice.hidden) announce(text);
    find("span", notice).textContent = text;
    find("button", notice).textContent = action;
    find("button", notice).onclick = () => connection.send(route, { seq: connection.seq });
    notice.hidden = false;
  }

  return ({ seat, players, _page: { scene, patience, solo, names } }) => {
    clearTimeout(timer);
    find("#react").hidden = seat === null || solo;
    if (seat !== null && players[seat].away) {
      return offer(_("A bot is playing for you."), _("I am back"), "return");
    }
    const turn = scene?.turn ?? seat;
    const waiting = seat !== null && turn !== null && turn !== seat && patience !== null;
    if (!waiting || patience > 0) notice.hidden = true;
    if (!waiting) return;
    const text = _("The table is waiting for {name}.", { name: names[turn] });
    const action = _("Let a bot play until they return");
    timer = setTimeout(() => offer(text, action, "stand-in"), patience * 1000);
  };
}
