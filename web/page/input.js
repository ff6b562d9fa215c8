// Keeps the browser from acting on the keys and clicks that are meant for the editor.

/** With Ctrl or Cmd: the clipboard, which text fields need, reloading, the address bar and zoom. */
const BROWSERS_OWN = ["c", "x", "v", "r", "l", "+", "=", "-", "0"];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} pointerFreed
 */
export function claimInput(canvas, pointerFreed) {
  const claim = (/** @type {Event} */ event) => event.preventDefault();
  for (const kind of ["keydown", "keyup"]) {
    canvas.addEventListener(kind, (event) => {
      const { key, ctrlKey, metaKey } = /** @type {KeyboardEvent} */ (event);
      const isBrowsers = key === "F11" || ((ctrlKey || metaKey) && BROWSERS_OWN.includes(key.toLowerCase()));
      if (!isBrowsers) claim(event);
    });
  }
  for (const kind of ["contextmenu", "auxclick", "wheel"]) canvas.addEventListener(kind, claim, { passive: false });
  // The middle button would scroll or paste, and the side buttons leave the page.
  canvas.addEventListener("mousedown", (event) => {
    claim(event);
    canvas.focus();
  });
  canvas.addEventListener("mouseup", claim);
  // Or a drag that ends outside the window would never end.
  canvas.addEventListener("pointerdown", (event) => {
    if (event.isTrusted && !document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
  });
  document.addEventListener("pointerlockchange", () => {
    if (!document.pointerLockElement) pointerFreed();
  });
}
