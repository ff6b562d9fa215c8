// Maps come out of the browser as they do natively.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertSameBytes, chicane, inBrowser } from "./tab.js";

function info(/** @type {string} */ file) {
  return JSON.parse(chicane("info", file, "--json"));
}

async function save(/** @type {import("./tab.js").Tab} */ tab) {
  await tab.press("Control+s");
  return tab.acceptName();
}

inBrowser("the demo map has the same hash as natively, and tiles close a circuit", { small: true }, async (tab) => {
  await tab.start();
  await tab.command("demo map");
  const [saved, native] = [await save(tab), tab.path("demo.chicane")];
  chicane("new", native, "--template", "demo");
  // The manifest is not compressed, and its hash is the one that the browser worked out.
  assert.ok(readFileSync(saved, "latin1").includes(info(native).hash));
  assertSameBytes(saved, native);

  await tab.command("new tile");
  await tab.shows("Untitled");
  await tab.press("Enter", "ArrowLeft", "Enter", "o");
  await tab.picture("tiles");
  const tiles = await save(tab);
  assert.ok(info(tiles).counts.tiles >= 8);
  assert.equal(JSON.parse(chicane("drive", tiles, "--json")).finished, true);
});

inBrowser("workers generate the same world as the native program", { small: true }, async (tab) => {
  await tab.start();
  await tab.command("generate a");
  await tab.rest();
  await tab.picture("generator");
  await tab.click(605, 383);
  await tab.shows("*World 0");
  await tab.picture("world");
  const workers = await Promise.all(tab.page.workers().map((it) => it.evaluate(() => self.name)));
  assert.deepEqual(workers.sort(), ["bake", "build", "check", "sketch"]);
  chicane("generate", "--seed", "0", "--profile", "medium", "--out", tab.path("world.chicane"));
  assert.ok(readFileSync(await save(tab), "latin1").includes(info(tab.path("world.chicane")).hash));
});
