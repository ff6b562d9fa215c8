// What the page shows around the editor. Words go in only as text.

let isStopped = false;
let isUnsaved = false;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
export function element(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} words */
export function say(words) {
  const line = element("#words", HTMLElement);
  line.className = "";
  line.textContent = words;
}

/**
 * Covers the editor for good.
 * @param {string} words
 */
export function stop(words) {
  if (isStopped) return;
  isStopped = true;
  say(words);
  document.exitPointerLock?.();
  element("#cover", HTMLElement).hidden = false;
  element("progress", HTMLElement).hidden = true;
  const again = element("#cover button", HTMLElement);
  again.hidden = false;
  again.onclick = () => {
    removeEventListener("beforeunload", askFirst);
    location.reload();
  };
}

/** @param {BeforeUnloadEvent} event */
function askFirst(event) {
  event.preventDefault();
}

/**
 * The editor calls it in each frame.
 * @param {string} title
 * @param {boolean} unsaved
 * @param {boolean} busy
 */
export function showState(title, unsaved, busy) {
  const [canvas, cover] = [element("#editor", HTMLElement), element("#cover", HTMLElement)];
  if (document.title !== title) document.title = title;
  if (canvas.ariaBusy !== String(busy)) canvas.setAttribute("aria-busy", String(busy));
  if (unsaved !== isUnsaved) (unsaved ? addEventListener : removeEventListener)("beforeunload", askFirst);
  isUnsaved = unsaved;
  if (!cover.hidden && !isStopped) {
    cover.hidden = true;
    canvas.focus();
  }
}
