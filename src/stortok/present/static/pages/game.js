/** A finished or uploaded game, stepped through with all hands open. */

import "../site/frame.js";
import { clearAdvice } from "../coach/hint.js";
import { review } from "../coach/review.js";
import { field, find } from "../site/dom.js";
import { showLink } from "../site/links.js";
import { complain } from "../site/notices.js";
import { ask, at } from "../site/server.js";
import { _ } from "../site/words.js";
import { markLine, setLog } from "../table/log.js";
import { Table } from "../table/table.js";

/** @import { Scene, Sitter } from "../table/types.js" */

const address = `${location.pathname.split("/").at(-1)}`;
/** @type {{rules: string, sitters: Sitter[], seal: string | null, notes: string[], scenes: Scene[]}} */
const { rules, sitters, seal, notes, scenes } = await ask(`_/games/${address}`);
const table = new Table();
const slider = field("#ply");
const asked = Number(new URLSearchParams(location.search).get("seat") ?? Number.NaN);
let seat =
  asked in sitters
    ? asked
    : Math.max(
        0,
        sitters.findIndex(({ bot }) => !bot),
      );
let ply = 0;
/** @type {((seat: number, ply: number) => void) | undefined} */
let drawReview;

/** @param {number} wanted */
function goTo(wanted) {
  const before = ply;
  ply = Math.max(0, Math.min(scenes.length - 1, wanted));
  // The line under the table tells the move just made, rather than whose turn it is.
  const scene = { ...scenes[ply], prompt: scenes[ply].told?.text ?? [_("The cards are dealt.")] };
  clearAdvice();
  table.nearSeat = seat;
  table.show(ply === before + 1 ? scene : { ...scene, events: [] }, { active: false });
  slider.value = `${ply}`;
  markLine(ply - 1);
  drawReview?.(seat, ply);
}

async function startReview() {
  find("#start-review").hidden = true;
  find("#review").scrollIntoView({ block: "nearest" });
  /** @param {number} chosen */
  const sitAt = (chosen) => {
    seat = chosen;
    goTo(ply);
  };
  try {
    drawReview = await review({ address, scenes, goTo, sitAt });
    drawReview(seat, ply);
    find(".chart").scrollIntoView({ block: "center" });
  } catch (error) {
    find("#start-review").hidden = false;
    complain(error);
  }
}

/** @type {Record<string, string>} */
const NOTES = {
  undo: _("Undo was used."),
  hints: _("Hints were used."),
  stand_ins: _("A bot stood in for a player."),
  retry: _("This was a second try at an earlier game."),
};
const sealed = seal && _("The deck matches the seal {seal}.", { seal: `${seal.slice(0, 8)}…` });
find("#about-title").textContent = rules;
find("#notes").textContent = [sealed, ...notes.map((note) => NOTES[note])].join(" ");
find("#download").setAttribute("href", at(`_/games/${address}/record`));
find("#share").onclick = () =>
  showLink(`g/${address}`, _("Anyone with this link can see the game."));
find("#start-review").onclick = startReview;
find("#back").onclick = () => goTo(ply - 1);
find("#forth").onclick = () => goTo(ply + 1);
find("#log").onclick = ({ target }) => {
  const line = /** @type {Element} */ (target).closest("li");
  if (line) goTo([...find("#log").children].indexOf(line) + 1);
};
slider.max = `${scenes.length - 1}`;
slider.oninput = () => goTo(Number(slider.value));
addEventListener("keydown", ({ key, altKey, metaKey, target }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const taken =
    altKey || metaKey || /** @type {Element} */ (target).closest("input, select, dialog");
  if (step && !taken) goTo(ply + step);
});

find(".own-tools").append(find(".stepper"));
table.sitters = sitters;
setLog(
  scenes.flatMap(({ told }) => told ?? []),
  scenes[0],
);
goTo(0);
if (location.hash === "#review") startReview();
