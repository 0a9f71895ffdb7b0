/** The home page. */

import "../site/frame.js";
import { drawMyGames } from "../home/my-games.js";
import { choices, sitDown } from "../home/starting.js";
import { dialog, field, fill, find, findAll } from "../site/dom.js";
import { recall, remember, rememberPlace } from "../site/memory.js";
import { complain } from "../site/notices.js";
import { ask, at } from "../site/server.js";
import { back, face } from "../table/cards.js";

// One byte more than a record may have, so that the server can say so without receiving it all.
const UPLOAD_BYTES = 2 ** 20 + 1;

const form = find("#choices");
const options = /** @type {HTMLSelectElement[]} */ (findAll("#house select"));
const presets = /** @type {HTMLInputElement[]} */ (findAll("[name=preset]"));

function chosen() {
  return {
    players: Number(field("[name=players]:checked", form).value),
    bot: field("[name=bot]:checked", form).value,
    rules: Object.fromEntries(options.map(({ name, value }) => [name, value])),
  };
}

function markPreset() {
  for (const preset of presets) {
    preset.checked = options.every(({ name, value }) => preset.dataset[name] === value);
  }
  if (!presets.some(({ checked }) => checked)) find("#house").setAttribute("open", "");
}

function restoreChoices() {
  const { rules, ...others } = choices();
  for (const [name, value] of Object.entries({ ...others, ...rules })) {
    const radio = form.querySelector(`input[name="${name}"][value="${value}"]`);
    if (radio instanceof HTMLInputElement) radio.checked = true;
    for (const option of options) if (option.name === name) option.value = `${value}`;
  }
  markPreset();
}

form.addEventListener("change", ({ target }) => {
  const preset = presets.find((input) => input === target);
  if (preset) for (const option of options) option.value = `${preset.dataset[option.name]}`;
  markPreset();
  remember("choices", chosen());
});

find("[data-action=play]").onclick = () => {
  const { players, bot, rules } = chosen();
  sitDown("_/tables", { rules, others: Array(players - 1).fill(bot) });
};

find("#with-friends").onclick = () => {
  field("#host-name").value = recall("name", "");
  field("#seats").value = `${chosen().players}`;
  dialog("friends").showModal();
  field("#host-name").focus();
};

find("#friends .stack").onsubmit = (event) => {
  event.preventDefault();
  const name = field("#host-name").value;
  const others = Array(Number(field("#seats").value) - 1).fill("open");
  sitDown("_/tables", { name, rules: chosen().rules, others });
};

const upload = field("#upload");
upload.onchange = async () => {
  try {
    const file = upload.files?.[0];
    if (!file) return;
    const { game } = await ask("_/games", file.slice(0, UPLOAD_BYTES));
    rememberPlace(game, { token: null });
    location.assign(at(`g/${game}`));
  } catch (error) {
    complain(error);
  } finally {
    upload.value = "";
  }
};

find("#offer").hidden = recall("offered", false);
find("#offer button").onclick = () => {
  remember("offered", true);
  find("#offer").hidden = true;
};

const tiers = { h: 2, d: 1, c: 0, s: 0 };
const fan = [back(), ...["As", "Jc", "Qd", "Kh"].map((card) => face(card, tiers))];
for (const [place, card] of fan.entries()) card.style.setProperty("--place", `${place - 2}`);
fill(find(".hero-cards"), ...fan);
restoreChoices();
drawMyGames().catch(complain);
addEventListener("pageshow", ({ persisted }) => persisted && drawMyGames().catch(complain));
