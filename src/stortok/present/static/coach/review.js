/** The review beside a replay. */

import { sitDown } from "../home/starting.js";
import { button, fill, find, html, svg } from "../site/dom.js";
import { announce } from "../site/notices.js";
import { ask } from "../site/server.js";
import { _, language, percent } from "../site/words.js";
import { written } from "../table/cards.js";
import { Chart } from "./chart.js";
import { advise } from "./hint.js";

/** @import { Scene, Sentence } from "../table/types.js" */
/**
 * @typedef {{ply: number, grade: string, cost: number, text: Sentence}} Fault
 * @typedef {{par: number, decisions: number, rest: number, result: number}} Share
 * @typedef {{risks: number[][], seats: {share: Share, costliest: Fault[]}[]}} Findings
 * @typedef {{address: string, scenes: Scene[], goTo: (ply: number) => void, sitAt: (seat: number) => void}} Replay
 */

/**
 * @param {Replay} replay
 * @returns {Promise<(seat: number, ply: number) => void>} redraws it for a seat and a moment
 */
export async function review(replay) {
  const findings = await fetchFindings(replay.address);
  const { names } = replay.scenes[0];
  const picture = /** @type {SVGSVGElement} */ (find(".chart svg"));
  const chart = new Chart(picture, findings.risks, replay.goTo);
  const keys = names.map((name, seat) => {
    const line = svg("polyline", { class: `series-${seat}`, points: "0,4 22,4" });
    const key = svg("svg", { viewBox: "0 0 22 8", "aria-hidden": "true" }, line);
    return button("", () => replay.sitAt(seat), key, html("bdi", "", name), html("span", "now"));
  });
  fill(find(".legend"), ...keys);
  picture.ariaLabel = _("A chart of the risks. The buttons below give them at the move shown.");
  find(".findings").hidden = false;
  announce(_("The review is ready."));

  let drawnSeat = -1;
  return (seat, ply) => {
    chart.point(ply);
    for (const [other, key] of keys.entries()) {
      key.ariaPressed = `${other === seat}`;
      find(".now", key).textContent = percent(findings.risks[ply][other]);
    }
    if (seat === drawnSeat) return;
    drawnSeat = seat;
    const { share, costliest } = findings.seats[seat];
    chart.draw(
      seat,
      costliest.map((fault) => fault.ply),
    );
    drawShare(share, names[seat]);
    const faults = costliest.map((fault) => drawFault(fault, replay));
    fill(find(".mistakes"), ...faults, !faults.length && html("li", "", _("No clear mistakes.")));
  };
}

/**
 * @param {string} address
 * @returns {Promise<Findings>}
 */
async function fetchFindings(address) {
  const bar = /** @type {HTMLProgressElement} */ (find("#review progress"));
  bar.hidden = false;
  try {
    for (;;) {
      const reply = await ask(`_/games/${address}/review`, {});
      if (reply.risks) return reply;
      if (reply.progress) bar.value = reply.progress;
    }
  } finally {
    bar.hidden = true;
  }
}

/**
 * @param {Share} share
 * @param {string} name
 */
function drawShare({ par, decisions, result }, name) {
  /** @param {number} share */
  const signed = (share) =>
    share.toLocaleString(language, { style: "percent", signDisplay: "exceptZero" });
  // From the rounded figures, so that the column adds up.
  const [start, own, end] = [par, decisions, result].map((share) => Math.round(100 * share));
  const rows = [
    [_("Risk before the deal"), percent(start / 100)],
    [_("Decisions by {name}", { name }), signed(own / 100)],
    [_("The deal, the draws, the others' play"), signed((end - start - own) / 100)],
    [_("Result"), percent(end / 100)],
  ];
  fill(
    find(".shares"),
    ...rows.flatMap(([term, value]) => [html("dt", "", term), html("dd", "", value)]),
  );
}

/**
 * @param {Fault} fault
 * @param {Replay} replay
 */
function drawFault({ ply, grade, text }, { address, scenes, goTo }) {
  const { tiers } = scenes[0];
  const title = _("Move {number}: {grade}", { number: ply + 1, grade });
  const look = () => {
    goTo(ply);
    advise(text, title, tiers);
    find("#table").scrollIntoView({ block: "nearest" });
  };
  const retry = () => sitDown(`_/games/${address}/retry`, { ply });
  return html(
    "li",
    "",
    html("b", "", title),
    html("p", "", ...written(text, tiers)),
    html(
      "div",
      "row",
      button("", look, _("Show")),
      button("retry", retry, _("Try again from here")),
    ),
  );
}
