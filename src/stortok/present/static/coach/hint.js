/** The coach's advice, on the cards and in words. */

import { fill, find, findAll, html } from "../site/dom.js";
import { announce } from "../site/notices.js";
import { _, percent } from "../site/words.js";
import { cardName, spoken, written } from "../table/cards.js";

/** @import { Table } from "../table/table.js" */
/** @import { Sentence, Tiers } from "../table/types.js" */
/** @typedef {{best: string, risk: Record<string, number>, text: Sentence, basis: string}} Hint */

export function clearAdvice() {
  find("#advice").hidden = true;
  for (const badge of findAll(".risk")) badge.remove();
}

/**
 * @param {Sentence} text
 * @param {string} smallPrint
 * @param {Tiers} tiers
 */
export function advise(text, smallPrint, tiers) {
  const advice = find("#advice");
  fill(
    advice,
    html("span", "", ...written(text, tiers)),
    smallPrint && html("small", "fine", smallPrint),
  );
  advice.hidden = false;
  announce(`${spoken(text)} ${smallPrint}`);
}

/**
 * @param {Hint} hint
 * @param {Table} table
 */
export function showHint({ best, risk, text, basis }, table) {
  clearAdvice();
  advise(text, basis, table.scene?.tiers ?? {});
  for (const control of findAll("[data-move]", table.element)) {
    const move = `${control.dataset.move}`;
    control.append(html("span", move === best ? "risk best" : "risk", percent(risk[move])));
    announce(`${move === "take" ? _("Take") : cardName(move)}: ${percent(risk[move])}.`);
  }
}
