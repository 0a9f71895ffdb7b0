/** Choosing a move by mouse, thumb or keyboard. */

import { find, findAll } from "../site/dom.js";

const CONTROLS = ".slot, .take";

/**
 * @param {HTMLElement} table
 * @param {{play: (move: string) => void, pick: (move: string) => void, refuse: (card: string) => void}} on
 */
export function listen(table, on) {
  let byThumb = false;
  table.addEventListener("pointerdown", (event) => {
    byThumb = event.pointerType !== "mouse";
  });

  table.addEventListener("click", (event) => {
    const control = /** @type {Element} */ (event.target).closest(CONTROLS);
    if (!(control instanceof HTMLElement)) return;
    const { move } = control.dataset;
    const picked = control.classList.contains("picked");
    for (const other of findAll(".picked", table)) other.classList.remove("picked");
    const forced = move === "take" && findAll("[data-move]", table).length === 1;
    if (!move) {
      on.refuse(`${control.dataset.holds}`);
    } else if (byThumb && event.detail > 0 && !picked && !forced) {
      // A thumb can slip, so its first tap only picks the card out.
      control.classList.add("picked");
      on.pick(move);
    } else {
      on.play(move);
    }
  });

  table.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (!target.matches(`${CONTROLS}, .hand`)) return;
    // A key that is held down must not play one turn after another.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const all = findAll(".picker button, .hand button, .take", table).filter((c) => c.offsetParent);
    const here = all.indexOf(target);
    const there = { ArrowLeft: Math.max(here, 0) - 1, ArrowRight: here + 1, Home: 0, End: -1 }[
      event.key
    ];
    if (there === undefined || !all.length) return;
    event.preventDefault();
    all.at(there % all.length)?.focus();
  });
}

/**
 * Draws the table anew without throwing a keyboard player back to the top of the page.
 * @param {HTMLElement} table
 * @param {() => void} draw
 */
export function keepingFocus(table, draw) {
  const before = /** @type {HTMLElement | null} */ (document.activeElement);
  const wasPlaying = before?.matches(`${CONTROLS}, .hand`);
  const browsed = before?.matches(".slot:not([data-move], .played)") && before.dataset.holds;
  draw();
  if (!wasPlaying) return;
  const next =
    table.querySelector(".slot[data-move]") ??
    table.querySelector("[data-move]") ??
    table.querySelector(`.hand [data-holds="${browsed}"]`) ??
    find(".hand", table);
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
