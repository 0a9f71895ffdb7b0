/** Telling the player things: on screen, and through a screen reader. */

import { dialog, find, html } from "./dom.js";
import { Refusal } from "./server.js";
import { _ } from "./words.js";

/** @param {string} text */
export function toast(text) {
  const toasts = find("#toasts");
  if (toasts.lastChild?.textContent === text) return;
  const note = html("p", "paper", text);
  toasts.append(note);
  // A modal dialog would cover it.
  (document.querySelector("dialog[open]") ?? find("main")).append(toasts);
  setTimeout(() => note.remove(), 3000 + 50 * text.length);
}

/**
 * Lines are added, never replaced, so that none is lost when moves come quickly.
 * @param {string} text
 */
export function announce(text) {
  const spoken = find("#spoken");
  spoken.append(html("p", "", text));
  if (spoken.childElementCount > 400) spoken.firstElementChild?.remove();
}

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof Refusal) toast(error.message);
  else toast(_("The server cannot be reached. Check your connection and try again."));
}

/**
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, yes) {
  const box = dialog("confirm");
  find(":scope > p", box).textContent = question;
  find("[value=yes]", box).textContent = yes;
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(box.returnValue === "yes"), { once: true });
  });
}
