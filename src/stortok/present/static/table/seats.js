/** Drawing the players. */

import { html, svg } from "../site/dom.js";
import { _, level, ngettext } from "../site/words.js";
import { back, small } from "./cards.js";

/** @import { Scene, Sitter } from "./types.js" */

const graphemes = Intl.Segmenter && new Intl.Segmenter();

/**
 * @param {string} name
 * @param {Sitter} sitter
 * @param {boolean} [lost]
 */
export function portrait(name, { animal }, lost = false) {
  const href = lost ? "#fool" : animal != null && `#bot-${animal}`;
  const initial = graphemes?.segment(name).containing(0)?.segment ?? [...name][0];
  const picture = href ? svg("svg", { viewBox: "0 0 40 40" }, svg("use", { href })) : initial;
  const drawn = html("span", "portrait", picture);
  drawn.setAttribute("aria-hidden", "true");
  return drawn;
}

/**
 * @param {Sitter} sitter
 * @returns {string}
 */
export function standing({ bot, away, offline }) {
  if (bot) return _("{level} bot", { level: level(bot) });
  if (away) return _("a bot stands in");
  return offline ? _("offline") : "";
}

/**
 * A seat's name plate, with its cards unless they are the hand at the near side.
 * @param {Scene} scene
 * @param {number} seat
 * @param {Sitter} sitter
 * @param {boolean} near
 */
export function drawSeat(scene, seat, sitter, near) {
  const [name, size, lost] = [
    scene.names[seat],
    scene.hand_sizes[seat],
    scene.losers.includes(seat),
  ];
  const count = size ? ngettext("{count} card", "{count} cards", size) : _("out");
  const note = standing(sitter);
  const details = html(
    "small",
    "",
    count,
    note && html("span", sitter.bot ? "level" : "", ` · ${note}`),
    seat === scene.names.length - 1 && html("span", "level", ` · ${_("dealer")}`),
    seat === scene.turn && html("span", "unseen", `, ${_("to play")}`),
  );
  const who = html("span", "who", html("bdi", "", name), details);
  const plate = html("div", "plate", portrait(name, sitter, lost), who);
  const drawn = html(near ? "div" : "li", "seat", plate, !near && held(scene, seat));
  drawn.dataset.seat = `${seat}`;
  drawn.classList.toggle("in-turn", seat === scene.turn);
  drawn.classList.toggle("out", !size);
  drawn.classList.toggle("offline-seat", Boolean(sitter.offline));
  return drawn;
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function held(scene, seat) {
  const open = (scene.hands ?? scene.known)[seat];
  const secret = scene.hand_sizes[seat] - open.length;
  return html(
    "div",
    "held",
    secret > 0 && html("span", "backs", ...Array.from({ length: secret }, back)),
    ...open.map((card) => small("tile", card, scene.tiers)),
  );
}
