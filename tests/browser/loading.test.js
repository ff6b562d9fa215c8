// The page before and around the editor.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { inBrowser, setting } from "./tab.js";

inBrowser("without WebGL2 the page says so, and downloads no program", { flags: ["--disable-webgl2"] }, async (tab) => {
  const asked = [];
  tab.context.on("request", (request) => asked.push(request.url()));
  await tab.visit();
  await tab.page.getByText("needs WebGL2").waitFor();
  await tab.picture("no WebGL2");
  assert.ok(!asked.some((it) => it.endsWith(".xz")));
});

inBrowser("a bar fills, and the canvas follows the window", { small: true, scale: 2 }, async (tab) => {
  await tab.context.addInitScript(() => {
    self.seen = [];
    const note = ([{ target }]) => self.seen.push(target.position);
    new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["value"] });
  });
  await tab.visit();
  await tab.picture("loading");
  await tab.shows("Demo circuit");
  const seen = await tab.page.evaluate(() => self.seen);
  assert.ok(seen[0] < 1 && seen.at(-1) === 1, String(seen));
  const pixels = () => tab.page.locator("canvas").evaluate((it) => [it.width, it.height]);
  assert.deepEqual(await pixels(), [1440, 880]);
  await tab.page.setViewportSize({ width: 800, height: 400 });
  await tab.rest();
  assert.deepEqual(await pixels(), [1600, 800]);
  await tab.picture("twice the pixels");
});

test("cargo xtask serve gives out the page, and nothing above its folder", async () => {
  const words = ["xtask", "serve", "--port", "0", "--folder", setting("CHICANE_PAGE")];
  const server = spawn("cargo", words, { cwd: new URL("../..", import.meta.url), stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [address] = String(await once(server.stdout, "data")).match(/http\S+/);
    const [script] = (await (await fetch(address)).text()).match(/[\w-]+\/main\.js/);
    assert.equal((await fetch(address + script)).headers.get("Content-Type"), "text/javascript");
    assert.equal((await fetch(`${address}/${setting("CHICANE_PAGE")}/index.html`)).status, 404);
  } finally {
    server.kill();
  }
});
