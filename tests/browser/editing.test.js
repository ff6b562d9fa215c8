// A POD track is edited with the mouse, and the native program judges the result.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { assertSameBytes, chicane, inBrowser, sample } from "./tab.js";

const FIRST_PROP_IN_OUTLINER = [100, 256];
const VIEW = { x: 220, y: 170, width: 780, height: 360 };

inBrowser("a drag and a brush stroke outlive a reload, and save as the same bytes as natively", {}, async (tab) => {
  const track = sample("pod/EIGHT.BL4");
  await tab.start();
  await tab.picture("demo");
  await tab.pick(() => tab.page.keyboard.press("Control+o"), track);
  await tab.shows("EIGHT.BL4");
  await tab.click(...FIRST_PROP_IN_OUTLINER);
  await tab.press("f");
  await tab.drag([544, 379], [470, 379]);
  await tab.shows("*EIGHT.BL4");
  await tab.picture("dragged");
  await tab.press("b");
  await tab.drag([800, 260], [780, 215]);
  await tab.picture("raised");

  await tab.page.reload();
  assert.deepEqual(tab.asked, ["beforeunload"]);
  await tab.shows("Demo circuit");
  await tab.picture("offered");
  await tab.press("Enter");
  await tab.shows("*EIGHT.BL4");

  const saved = await tab.download(() => tab.page.keyboard.press("Control+s"));
  await tab.shows("EIGHT.BL4");
  await tab.picture("saved");
  await tab.storesJournal(false);
  await tab.command("as a mod");
  const mod = await tab.acceptName();
  assert.deepEqual([saved, mod].map((it) => basename(it)), ["EIGHT.BL4", "EIGHT.mod.ron"]);
  chicane("edit", track, "--apply", mod, "--out", tab.path("NATIVE.BL4"));
  assertSameBytes(saved, tab.path("NATIVE.BL4"));
  assert.match(readFileSync(mod, "utf8"), /Move[^]*prop:0[^]*Raise/);
  assert.match(chicane("diff", track, saved), /prop:0/);
  assert.match(chicane("diff", track, saved), /sector:|vert/);

  await tab.page.reload();
  assert.equal(tab.asked.length, 1, "saved work is left with no question");
});

inBrowser("clicks pick, the camera flies, the car drives and the browser keeps still", {}, async (tab) => {
  const name = `<img src=x onerror="alert(1)">é.BL4`;
  copyFileSync(sample("pod/EIGHT.BL4"), tab.path(name));
  await tab.start();
  const elements = await tab.page.locator("*").count();
  await tab.drop(tab.path(name));
  await tab.shows(name);
  assert.equal(await tab.page.locator("*").count(), elements);

  await tab.click(600, 480);
  await tab.press("PageUp");
  await tab.shows(`*${name}`);
  await tab.press("Control+z", "Escape");
  await tab.shows(name);

  const before = await tab.picture("before the flight", VIEW);
  await tab.page.mouse.down({ button: "right" });
  await tab.page.waitForFunction(() => document.pointerLockElement?.id === "editor");
  await tab.page.keyboard.down("w");
  await tab.frames(4);
  await tab.page.keyboard.up("w");
  await tab.page.mouse.up({ button: "right" });
  await tab.page.waitForFunction(() => !document.pointerLockElement);
  await tab.rest();
  assert.ok(!before.equals(await tab.picture("after the flight", VIEW)));

  // A flight never rests, so this shows that it ends when the browser takes the pointer back.
  await tab.page.keyboard.press("Shift+F");
  await tab.page.waitForFunction(() => document.pointerLockElement);
  await tab.page.evaluate(() => document.exitPointerLock());
  await tab.rest();

  await tab.page.keyboard.press("F5");
  await tab.frames(8);
  const standing = await tab.picture("on the grid", VIEW);
  await tab.page.keyboard.down("ArrowUp");
  await tab.frames(20);
  await tab.picture("driving");
  assert.ok(!standing.equals(await tab.picture("under way", VIEW)));
  await tab.page.keyboard.up("ArrowUp");
  await tab.press("Escape");
  assert.equal(await tab.page.title(), `${name} - Chicane`, "F5 did not reload the page");

  const manual = readFileSync(new URL("../../docs/reference/keys.md", import.meta.url), "utf8");
  const shortcuts = new Set(manual.match(/\b((Ctrl|Alt|Shift)\+)+(Space|[A-Z0-9])\b|\bF\d+\b/g));
  assert.ok(shortcuts.size > 30);
  const leftToBrowser = await tab.page.evaluate((all) => {
    const isLeft = (words) => {
      const [ctrlKey, altKey, shiftKey] = ["Ctrl", "Alt", "Shift"].map((it) => words.includes(it));
      const event = new KeyboardEvent("keyup", { key: words.split("+").pop(), ctrlKey, altKey, shiftKey, cancelable: true });
      return document.querySelector("canvas").dispatchEvent(event);
    };
    return all.filter(isLeft).sort();
  }, [...shortcuts]);
  assert.deepEqual(leftToBrowser, ["Ctrl+C", "Ctrl+V", "Ctrl+X"]);
  assert.deepEqual(tab.asked, []);
});
