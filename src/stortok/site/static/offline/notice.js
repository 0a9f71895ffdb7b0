/** The site's own messages, which templates/notices.html holds. One is shown at a time. */

/** @type {string | null} */
let shown = null;

/** @param {string | null} name */
export function notice(name) {
  shown = name;
  for (const line of document.querySelectorAll("[data-notice]")) {
    line.toggleAttribute("hidden", line.getAttribute("data-notice") !== name);
  }
}

/** For the page that was waited for, which brings lines of its own. News stays on. */
export const waited = () => notice(shown === "starting" ? null : shown);

/** @param {number} share */
export function progress(share) {
  document.querySelector("[data-notice] progress")?.setAttribute("value", `${share}`);
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.matches("[data-notice] button")) location.reload();
});
