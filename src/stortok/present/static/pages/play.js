/** A live table: snapshots are shown one after another, at a pace that can be followed. */

import "../site/frame.js";
import { clearAdvice, showHint } from "../coach/hint.js";
import { Connection } from "../live/connection.js";
import { lobby } from "../live/lobby.js";
import { menu } from "../live/menu.js";
import { removeResult, showResult } from "../live/result.js";
import { drawTally, sitters } from "../live/roster.js";
import { REACTIONS, tableTalk } from "../live/table-talk.js";
import { find, sleep } from "../site/dom.js";
import { rememberPlace } from "../site/memory.js";
import { announce, toast } from "../site/notices.js";
import { _ } from "../site/words.js";
import { spoken } from "../table/cards.js";
import { addLine, setLog } from "../table/log.js";
import { Table } from "../table/table.js";

/** @import { Snapshot } from "../live/types.js" */
/** @import { Scene } from "../table/types.js" */

/** @type {Snapshot[]} */
const queue = [];
/** @type {Snapshot | undefined} */
let shown;
let readUntil = 0;
let hurriedGame = 0;

const table = new Table(async (move) => {
  const before = shown;
  clearAdvice();
  const stored = await connection.send("moves", { seq: shown?.seq, move });
  if (!stored && table.scene && shown?.seq === before?.seq) table.draw(table.scene, isCurrent());
});
const connection = new Connection(receive);
const panels = [lobby(connection), menu(connection), tableTalk(connection)];

const isCurrent = () => shown?.seq === connection.seq;

find(".own-tools").append(find("#tools"));
find("#tools").hidden = false;
find("#undo").onclick = () => connection.send("undo", { seq: connection.seq });
find("#hint").onclick = async () => {
  const seq = shown?.seq;
  const hint = await connection.send("hint", { seq });
  if (hint && seq === shown?.seq) showHint(hint, table);
};

/** @param {Snapshot} snapshot */
async function receive(snapshot) {
  if (!isCurrent()) table.lock();
  if (queue.push(snapshot) > 1) return;
  while (queue.length) {
    await show(queue[0]).catch(reportError);
    queue.shift();
  }
}

/** @param {Snapshot} snapshot */
async function show(snapshot) {
  const { scene, pace } = snapshot._page;
  const before = shown;
  const ownMove = scene?.told?.seat === snapshot.seat;
  if (scene?.told && !ownMove && !document.hidden) await sleep(readUntil - performance.now());
  shown = snapshot;
  for (const draw of panels) draw(snapshot);
  tellNews(snapshot, before);
  find(".stage").hidden = !scene;
  if (!scene) return;

  drawSurroundings(snapshot, scene, before);
  table.sitters = sitters(snapshot);
  if (before?.seq === snapshot.seq && before.seat === snapshot.seat && !snapshot._page.log) {
    return table.drawSeats();
  }
  clearAdvice();
  removeResult();
  const hurry = pace === 0 || queue.length > 3;
  table.speed = hurry ? 70 : Math.max(160, Math.min(380, 500 * pace));
  const dealt = scene.ply === 0 && before?.game !== snapshot.game;
  await table.show(scene, { active: isCurrent(), dealt });
  const complete = scene.events.some(({ kind }) => kind === "round_complete");
  readUntil = performance.now() + (complete && !hurry ? Math.min(1000, 1000 * pace) : 0);
  if (scene.over) {
    if (scene.told) await sleep(Math.min(900, 1000 * pace));
    showResult(snapshot, scene, connection);
  }
}

/**
 * @param {Snapshot} snapshot
 * @param {Scene} scene
 * @param {Snapshot | undefined} before
 */
function drawSurroundings(snapshot, scene, before) {
  const { log, solo } = snapshot._page;
  const seated = snapshot.seat !== null;
  find("#series-title").textContent = _("Game {number}", { number: `${snapshot.game}` });
  drawTally(find("#series"), snapshot);
  if (log) {
    setLog(log, scene);
    const heard = before?.game === snapshot.game ? before._page.scene?.ply : undefined;
    if (heard === undefined) announce(_("The cards are dealt."));
    for (const missed of log.slice(heard ?? 0)) announce(spoken(missed.text));
  } else if (scene.told) {
    addLine(scene.told, scene);
  }
  find("#watching").hidden = seated;
  find("#hint").hidden = !(seated && snapshot.hints) || scene.over;
  find("#hint").ariaDisabled = `${!scene.legal.length}`;
  find("#undo").hidden = !(seated && solo) || scene.over;
  find("#undo").ariaDisabled = `${!document.querySelector("#log .mine")}`;
  document.title = scene.legal.length ? `${_("Your turn")} · Stortok` : "Stortok";
}

/**
 * @param {Snapshot} snapshot
 * @param {Snapshot | undefined} before
 */
function tellNews({ seat, hints, game, _page: page }, before) {
  if (seat !== null && before?.seat == null) {
    rememberPlace(connection.address, { chair: page.ids[seat] });
  }
  if (seat === null && before && before.seat !== null) toast(_("You are watching."));
  if (page.reaction) table.bubble(page.reaction.seat, REACTIONS[page.reaction.name]);
  if (page.trouble)
    toast(_("The server could not store that, so nothing changed. Is its disk full?"));
  if (!page.solo && hints !== (before?.hints ?? false)) {
    toast(
      hints ? _("Hints are on for everyone at this table.") : _("Hints are off at this table."),
    );
  }
  if (page.hurried && game && hurriedGame !== game) {
    hurriedGame = game;
    toast(_("The bots are thinking less than usual, as the server is busy or warming up."));
  }
}
