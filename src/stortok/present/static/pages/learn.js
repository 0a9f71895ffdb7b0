/** The tutorial. */

import "../site/frame.js";
import { animals, heading, offer, says, withdraw } from "../coach/guide.js";
import { choices, sitDown } from "../home/starting.js";
import { find, sleep } from "../site/dom.js";
import { remember } from "../site/memory.js";
import { complain } from "../site/notices.js";
import { ask } from "../site/server.js";
import { _ } from "../site/words.js";
import { Table } from "../table/table.js";

/** @import { Scene } from "../table/types.js" */
/** @typedef {{title: string, task: string, praise: string, nudge: string, opening: Scene[], outcomes: Record<string, Scene>}} Lesson */

const chosen = Object.entries(choices().rules).map((option) => option.join("="));
const rules = new URLSearchParams(location.search).get("rules") ?? (chosen.join() || "french");
/** @type {{rules: string, lessons: Lesson[]}} */
const course = await ask(`_/tutorial/${encodeURIComponent(rules)}`).catch((error) => {
  complain(error);
  throw error;
});
const { lessons } = course;
let step = 0;

const table = new Table(async (move) => {
  const { outcomes, praise, nudge, opening } = lessons[step];
  if (!outcomes[move]) {
    table.draw(opening[opening.length - 1], true);
    return says(nudge, "wrong");
  }
  await table.show(outcomes[move], { active: false });
  says(praise, "right");
  find("#next").textContent = step + 1 < lessons.length ? _("Next") : _("Play a game");
  offer("#next");
});

async function teach() {
  const { title, task, opening } = lessons[step];
  const place = _("Step {number} of {count}", { number: step + 1, count: lessons.length });
  withdraw("#next");
  heading(`${place} · ${course.rules}`, title);
  says(task);
  table.sitters = animals(opening[0]);
  for (const scene of opening) {
    const last = scene === opening.at(-1);
    await table.show(scene, { active: last });
    if (!last) await sleep(450);
  }
}

find("#next").onclick = () => {
  if (step + 1 === lessons.length)
    return sitDown("_/tables", { rules, others: ["greedy", "greedy"] });
  step += 1;
  return teach();
};

remember("offered", true);
teach();
