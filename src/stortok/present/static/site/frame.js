/** What every page has: the language switch, and dialogs that close on a click outside. */

import { field, findAll } from "./dom.js";
import { root } from "./server.js";

const languages = field("#language");
languages.addEventListener("change", () => {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `stortok_language=${languages.value}; path=${root.pathname}; max-age=31536000; samesite=lax`;
  location.reload();
});

for (const box of findAll("dialog")) {
  box.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    const outside = target === box && (x < left || x > right || y < top || y > bottom);
    if (outside && box instanceof HTMLDialogElement) box.close();
  });
}
