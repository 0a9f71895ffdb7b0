/** Starting a table and going to it. */

import { recall, remember, rememberPlace } from "../site/memory.js";
import { complain } from "../site/notices.js";
import { ask, at } from "../site/server.js";
import { _ } from "../site/words.js";

let starting = false;

/**
 * @param {string} route one that answers with a table and a token
 * @param {object} body
 */
export async function sitDown(route, body) {
  if (starting) return;
  starting = true;
  try {
    const { table, token } = await ask(route, { name: recall("name", _("Player")), ...body });
    if ("name" in body) remember("name", body.name);
    const kept = rememberPlace(table, { token });
    location.assign(at(`t/${table}${kept ? "" : `#seat=${token}`}`));
  } catch (error) {
    starting = false;
    complain(error);
  }
}

// The back button can bring this page back just as it was left.
addEventListener("pageshow", () => {
  starting = false;
});

/** The game last chosen on the home page. */
export function choices() {
  return recall("choices", { players: 3, bot: "casual", rules: /** @type {object} */ ({}) });
}
