/** A link for another device, with its QR code and a button that copies it. */

import { dialog, field, fill, find, svg } from "./dom.js";
import { complain, toast } from "./notices.js";
import { ask, root } from "./server.js";
import { _ } from "./words.js";

const QUIET_ZONE = 4;

/**
 * @param {HTMLElement} within
 * @param {string} path
 */
export async function drawLink(within, path) {
  /** @type {{url: string, reachable: boolean, qr: string[]}} */
  const { url, reachable, qr } = await ask("_/link", { base: root.href, path });
  const code = find(".qr", within);
  const size = qr.length + 2 * QUIET_ZONE;
  const squares = qr.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  code.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`);
  fill(code, svg("path", { d: squares.join("") }));
  code.toggleAttribute("hidden", !reachable);
  find(".unreachable", within).hidden = reachable;
  const text = field(".link-row input", within);
  text.value = url;
  find(".link-row button", within).onclick = () => copy(text);
}

/**
 * @param {string} path
 * @param {string} purpose
 */
export function showLink(path, purpose) {
  const box = dialog("link");
  find(".purpose", box).textContent = purpose;
  drawLink(box, path).then(() => box.showModal(), complain);
}

/** @param {HTMLInputElement} text */
async function copy(text) {
  text.select();
  let copied = true;
  try {
    await navigator.clipboard.writeText(text.value);
  } catch {
    copied = document.execCommand("copy"); // Over plain HTTP there is no clipboard API.
  }
  toast(copied ? _("Copied.") : _("The link is selected: copy it from there."));
}
