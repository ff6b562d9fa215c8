// Files come in and go out in every way that the page has.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { assertSameBytes, chicane, inBrowser, sample } from "./tab.js";

/** No test can answer the system's dialog, so its handle is to a file in the page's private folder. */
function realFile(/** @type {import("./tab.js").Tab} */ tab, /** @type {string} */ name) {
  const open = `(await (await navigator.storage.getDirectory()).getFileHandle("${name}", { create: true }))`;
  const run = (code) => tab.page.evaluate(`(async () => { ${code} })()`);
  return {
    offer: () => run(`const it = ${open}; showOpenFilePicker = async () => [it]; showSaveFilePicker = async () => it;`),
    async write(/** @type {string} */ from) {
      const bytes = `Uint8Array.fromBase64("${readFileSync(from, "base64")}")`;
      await run(`const stream = await ${open}.createWritable(); await stream.write(${bytes}); await stream.close();`);
    },
    async copy() {
      writeFileSync(tab.path("copy.BL4"), await run(`return (await (await ${open}.getFile()).bytes()).toBase64()`), "base64");
      return tab.path("copy.BL4");
    },
  };
}

inBrowser("a file with a handle is saved in place and reloaded", { pickers: true }, async (tab) => {
  const [original, file] = [sample("pod/EIGHT.BL4"), realFile(tab, "EIGHT.BL4")];
  await tab.start();
  await file.write(original);
  await file.offer();
  // As in browsers that do not count a key with Ctrl.
  await tab.page.evaluate(() => Object.defineProperty(navigator, "userActivation", { value: { isActive: false }, configurable: true }));
  await tab.page.keyboard.press("Control+o");
  await tab.page.getByText("Choose…").click();
  await tab.page.evaluate(() => delete navigator.userActivation);
  await tab.shows("EIGHT.BL4");
  await tab.click(100, 256);
  await tab.press("PageUp");

  await tab.page.evaluate(() => {
    const { prototype } = FileSystemWritableFileStream;
    const { write } = prototype;
    prototype.write = async () => {
      prototype.write = write;
      throw new Error("the disk is full");
    };
  });
  await tab.download(() => tab.page.keyboard.press("Control+s"));
  await tab.picture("disk full");
  await tab.shows("*EIGHT.BL4");
  await tab.storesJournal(true);
  assertSameBytes(await file.copy(), original);

  const backup = await tab.download(() => tab.page.keyboard.press("Control+s"));
  await tab.shows("EIGHT.BL4");
  assert.equal(basename(backup), "EIGHT.BL4.orig");
  assertSameBytes(backup, original);
  assert.match(chicane("diff", original, await file.copy()), /prop:0/);

  chicane("edit", original, "--move-prop", "1", "0", "0", "9", "--out", tab.path("OUTSIDE.BL4"));
  await file.write(tab.path("OUTSIDE.BL4"));
  await tab.page.waitForSelector('canvas[aria-busy="true"]');
  await tab.rest();
  await tab.picture("reloaded");
  const other = realFile(tab, "OTHER.BL4");
  await other.offer();
  await tab.page.keyboard.press("Control+Shift+S");
  await tab.shows("OTHER.BL4");
  assertSameBytes(await other.copy(), tab.path("OUTSIDE.BL4"));
  assert.equal(tab.downloads.length, 2, "nothing but the backups was downloaded");
});

inBrowser("mods, pk3s and a zip of Ultimate Stunts are dropped, and exports download", { small: true }, async (tab) => {
  await tab.start();
  copyFileSync(sample("pod/TINY.BL4"), tab.path("TINY.BL4"));
  const edit = ["edit", tab.path("TINY.BL4"), "--move-vertex", "0", "0", "0", "0", "2"];
  chicane(...edit, "--save-mod", tab.path("bump.mod.ron"), "--out", tab.path("BUMP.BL4"));
  await tab.drop(tab.path("TINY.BL4"), tab.path("bump.mod.ron"));
  await tab.shows("bump.mod.ron");
  for (let again = 0; again < 2; again++) {
    await tab.press("Control+e");
    const exported = await tab.acceptName();
    chicane("convert", tab.path("bump.mod.ron"), tab.path("bump.glb"));
    assertSameBytes(exported, tab.path("bump.glb"));
    await tab.press("Escape");
  }
  await tab.press("F12");
  assert.equal(readFileSync(await tab.acceptName(), "latin1").slice(1, 4), "PNG");

  execFileSync("python3", ["-m", "zipfile", "-c", tab.path("data.zip"), sample("ultimate-stunts")]);
  chicane("new", tab.path("mine.track"), "--template", "tiles", "--data", sample("ultimate-stunts"));
  await tab.drop(tab.path("data.zip"), tab.path("mine.track"));
  await tab.shows("mine.track");
  await tab.press("m", "Enter");
  await tab.shows("*mine.track");
  await tab.picture("ultimate stunts");
  // The data is stored too, so a closed tab's track comes back with its tiles.
  await tab.storesJournal(true);
  await tab.page.close();
  await tab.start();
  await tab.press("Enter");
  await tab.shows("*mine.track");
  const track = await tab.download(() => tab.page.keyboard.press("Control+s"));
  assert.match(chicane("diff", tab.path("mine.track"), track, "--data", sample("ultimate-stunts")), /tile/);

  chicane("new", tab.path("jump.chicane"), "--template", "jump");
  chicane("convert", tab.path("jump.chicane"), tab.path("jump.pk3"));
  await tab.drop(tab.path("jump.pk3"));
  await tab.shows("jump");
  await tab.picture("pk3");
});

inBrowser("work stored in version 1 is offered, and a living page's is not", { small: true }, async (tab) => {
  const journal = readFileSync(new URL("../../crates/document/tests/document/version-1.journal", import.meta.url), "base64");
  await tab.start();
  await tab.page.evaluate(
    (journal) =>
      new Promise((resolve) => {
        indexedDB.open("chicane", 1).onsuccess = ({ target: { result } }) => {
          const [path, contents] = ["/.chicane/recovery/unsaved-000000.journal", new Blob([Uint8Array.fromBase64(journal)])];
          result.transaction("files", "readwrite").objectStore("files").put({ path, contents, modified: 0 }).onsuccess = () => resolve();
        };
      }),
    journal,
  );
  await tab.page.close();
  await tab.start();
  await tab.press("Enter");
  await tab.page.waitForFunction(() => document.title.startsWith("*"));
  await tab.rest();
  await tab.start();
  await tab.press("Enter");
  await tab.shows("Demo circuit");
});
