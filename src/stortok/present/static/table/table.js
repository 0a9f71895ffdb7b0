/** The table. It is told what is legal and why not, and knows no rules. */

import { dialog, fill, find, findAll, html, sleep } from "../site/dom.js";
import { announce } from "../site/notices.js";
import { _ } from "../site/words.js";
import { animateDeal, animateMove, placesOf } from "./anim.js";
import { about, face, spoken, written } from "./cards.js";
import { keepingFocus, listen } from "./input.js";
import { drawMiddle, stalemateWarning } from "./middle.js";
import { drawSeat } from "./seats.js";

/** @import { Scene, Sentence, Sitter } from "./types.js" */

export class Table {
  element = find("#table");
  /** Milliseconds that a card takes to cross the table. */
  speed = 380;
  /** @type {Sitter[]} by seat */
  sitters = [];
  /** @type {number | null} whose open hand lies at the near side, where no seat is the viewer's */
  nearSeat = null;
  /** @type {Scene | null} */
  scene = null;

  /** @param {(move: string) => void} [onMove] */
  constructor(onMove) {
    listen(this.element, {
      play: (move) => {
        this.lock();
        onMove?.(move);
      },
      pick: (move) => {
        if (move === "take") this.say([_("Tap again to take it.")]);
        else this.say(about(_("Tap {card} again to play it."), move));
      },
      refuse: (card) => {
        const offTurn = !this.scene?.legal.length && [_("It is not your turn.")];
        const reason = this.scene?.refusals[card] ?? offTurn;
        if (reason) this.say(reason, true);
      },
    });
    find(".pile", this.element).addEventListener("click", () => dialog("pile").showModal());
  }

  /**
   * Draws a scene, tells its move, and resolves when the cards have landed.
   * @param {Scene} scene
   * @param {{active?: boolean, dealt?: boolean}} [how] whether moves may be made; whether to deal
   */
  async show(scene, { active = true, dealt = false } = {}) {
    const before = placesOf(this.element);
    this.draw(scene, active);
    if (scene.told) announce(spoken(scene.told.text));
    if (active && scene.legal.length)
      announce(`${spoken(scene.prompt)} ${stalemateWarning(scene)}`);
    const motion = dealt
      ? animateDeal(this.element, scene, this.speed)
      : animateMove(this.element, scene, before, this.speed);
    // Animations stand still in a hidden tab, and the game must not.
    await Promise.race([motion, sleep(5 * this.speed)]);
  }

  /**
   * @param {Scene} scene
   * @param {boolean} active
   */
  draw(scene, active) {
    this.scene = scene;
    const table = this.element;
    const legal = active ? scene.legal : [];
    const picking = legal.length > 0 && scene.phase === "lead_from_pile";
    const near = scene.seat ?? this.nearSeat;
    table.hidden = false;
    table.classList.toggle("my-turn", legal.length > 0);
    table.classList.toggle("handless", near === null);
    keepingFocus(table, () => {
      this.drawSeats();
      drawMiddle(table, scene);
      find(".cloth", table).hidden = picking;
      find(".picker", table).hidden = !picking;
      drawFan(find(".picker .fan", table), picking ? legal : [], legal, scene);
      const hand = near === null ? [] : (scene.hands?.[near] ?? scene.hand);
      drawFan(find(".hand", table), hand, legal, scene);
      find(".hand", table).classList.toggle("choosing", legal.length > 0 && !picking);
      const take = find(".take", table);
      take.hidden = !legal.includes("take");
      take.classList.remove("picked");
      delete take.dataset.move;
      if (!take.hidden) {
        take.dataset.move = "take";
        take.classList.toggle("primary", legal.length === 1);
        fill(take, ...written([`${_("Take")} `, `${scene.to_beat}`, ""], scene.tiers));
      }
    });
    this.#prompt(scene.prompt, false);
  }

  drawSeats() {
    const { scene } = this;
    if (!scene) return;
    const near = scene.seat ?? this.nearSeat;
    const count = scene.names.length;
    const clockwise = scene.names.map((_name, place) => ((near ?? -1) + 1 + place) % count);
    /** @param {number} seat */
    const drawn = (seat) => {
      const fresh = drawSeat(scene, seat, this.sitters[seat] ?? {}, seat === near);
      find(".plate", fresh).append(...findAll(`[data-seat="${seat}"] .bubble`, this.element));
      return fresh;
    };
    fill(find(".others", this.element), ...clockwise.filter((seat) => seat !== near).map(drawn));
    fill(find(".own-seat", this.element), near !== null && drawn(near));
  }

  /** Takes away the moves until the next scene: one has been made, or the scene is out of date. */
  lock() {
    for (const control of findAll("[data-move]", this.element)) {
      delete control.dataset.move;
      if (control.matches(".slot")) {
        control.classList.add("played");
        control.tabIndex = -1;
      }
    }
  }

  /**
   * @param {Sentence} sentence
   * @param {boolean} [refused]
   */
  say(sentence, refused = false) {
    this.#prompt(sentence, refused);
    announce(spoken(sentence));
  }

  /**
   * @param {number} seat
   * @param {string} text
   */
  bubble(seat, text) {
    const bubble = html("span", "bubble", text);
    this.element.querySelector(`[data-seat="${seat}"] .plate`)?.append(bubble);
    announce(`${this.scene?.names[seat]}: ${text}`);
    setTimeout(() => bubble.remove(), 3000);
  }

  /**
   * @param {Sentence} sentence
   * @param {boolean} refused
   */
  #prompt(sentence, refused) {
    const prompt = find(".prompt", this.element);
    fill(prompt, ...written(sentence, this.scene?.tiers ?? {}));
    prompt.classList.toggle("refused", refused);
  }
}

/**
 * @param {HTMLElement} fan
 * @param {string[]} cards
 * @param {string[]} legal
 * @param {Scene} scene
 */
function drawFan(fan, cards, legal, scene) {
  const slots = cards.map((card) => {
    const slot = html(scene.seat === null ? "span" : "button", "slot", face(card, scene.tiers));
    slot.dataset.holds = card;
    if (legal.includes(card)) {
      slot.dataset.move = card;
    } else if (scene.seat !== null) {
      // Still reached by the arrow keys, to hear the card and why it will not do.
      slot.tabIndex = -1;
      slot.setAttribute("aria-description", _("cannot be played now"));
    }
    return slot;
  });
  fan.style.setProperty("--count", `${cards.length}`);
  fill(fan, ...slots);
}
