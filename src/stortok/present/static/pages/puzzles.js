/** Puzzles: an ending to win against the best defence. */

import "../site/frame.js";
import { animals, heading, offer, says, withdraw } from "../coach/guide.js";
import { dialog, fill, find, html, link, sleep } from "../site/dom.js";
import { recall, remember } from "../site/memory.js";
import { complain } from "../site/notices.js";
import { ask } from "../site/server.js";
import { _ } from "../site/words.js";
import { addLine, setLog } from "../table/log.js";
import { Table } from "../table/table.js";

/** @import { Scene } from "../table/types.js" */

/** @type {{ids: Record<string, string[]>, daily: string}} */
const { ids, daily } = await ask("_/puzzles");
const solved = () => new Set(recall("solved", /** @type {string[]} */ ([])));

/**
 * The attempt so far. Starting afresh makes a new one, which stops any line still being shown.
 * @type {{id: string, preset: string, line: string[], scenes: Scene[]}}
 */
let current;

const table = new Table((move) => {
  play(move).catch((error) => {
    complain(error);
    resume();
  });
});

async function start() {
  const wanted = location.hash.slice(1);
  const id = Object.values(ids).flat().includes(wanted) ? wanted : daily;
  const { preset, rules, scene } = await ask(`_/puzzles/${id}`);
  const number = _("Puzzle {number}", { number: ids[preset].indexOf(id) + 1 });
  current = { id, preset, line: [], scenes: [scene] };
  dialog("collection").close();
  table.sitters = animals(scene);
  heading(
    solved().has(id) ? `${rules} · ${_("solved")}` : rules,
    id === daily ? _("Today's puzzle") : number,
  );
  resume();
}

/** Goes back to the position after the last right move. */
function resume() {
  current = { ...current };
  const { scenes } = current;
  const scene = scenes[scenes.length - 1];
  withdraw("#again");
  withdraw("#next");
  says(
    scenes.length > 1
      ? _("You can still win from here.")
      : _(
          "The stock is empty, so every card is known. Only one move wins: find it, and play on to the end.",
        ),
  );
  setLog(
    scenes.flatMap(({ told }) => told ?? []),
    scene,
  );
  table.show({ ...scene, events: [], told: null });
}

/** @param {string} move */
async function play(move) {
  const attempt = current;
  const send = () => ask(`_/puzzles/${attempt.id}/attempt`, { line: attempt.line, move });
  let reply = await send();
  if (!reply.scenes) says(_("The engine is warming up…"));
  while (!reply.scenes) reply = await send();
  /** @type {{right: boolean, moves: string[], scenes: Scene[]}} */
  const { right, moves, scenes } = reply;
  if (attempt !== current) return;
  if (right) {
    attempt.line.push(...moves);
    attempt.scenes.push(...scenes);
    says(_("Right. Keep going."), "right");
  } else {
    says(_("That loses. Watch how it is refuted."), "wrong");
    offer("#again");
  }
  for (const scene of scenes) {
    const last = scene === scenes.at(-1);
    if (scene.told) addLine(scene.told, scene);
    await table.show(scene, { active: right && last });
    if (!last) await sleep(right ? 350 : 750);
    if (attempt !== current) return;
  }
  if (right && table.scene?.over) {
    remember("solved", [...solved().add(attempt.id)]);
    says(_("Solved!"), "right");
    offer("#next");
  }
}

function browse() {
  const done = solved();
  for (const [preset, all] of Object.entries(ids)) {
    const entries = all.map((id, place) => {
      const tick = done.has(id) && html("span", "unseen", `, ${_("solved")}`);
      return html("li", "", link(tick ? "solved" : "", `#${id}`, `${place + 1}`, tick));
    });
    fill(find(`[data-preset=${preset}]`), ...entries);
    const count = all.filter((id) => done.has(id)).length;
    find(`[data-solved=${preset}]`).textContent = `${count} / ${all.length}`;
  }
  dialog("collection").showModal();
}

find("#again").onclick = resume;
find("#browse").onclick = browse;
find("#collection").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLAnchorElement) dialog("collection").close();
});
find("#next").onclick = () => {
  const [all, done] = [ids[current.preset], solved()];
  const from = current.id === daily ? 0 : all.indexOf(current.id);
  const next = [...all.slice(from), ...all].find((id) => !done.has(id));
  if (next) location.hash = next;
  else browse();
};
addEventListener("hashchange", () => start().catch(complain));
start().catch(complain);
