// Real Chromium on the built page, driven as a user would drive it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";

/** @param {string} name */
export function setting(name) {
  assert.ok(process.env[name], `${name} is not set; .ci/browser sets it`);
  return process.env[name];
}

/** Runs the native program, and returns what it prints. */
export function chicane(/** @type {string[]} */ ...words) {
  return execFileSync(setting("CHICANE_PROGRAM"), words, { encoding: "utf8", stdio: "pipe" });
}

/** The page is served from here, to show that it does not need the server's root. */
const PATH = "/some where/tracks/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PATIENCE_MILLISECONDS = 120_000;

async function serve() {
  const server = createServer((request, response) => {
    const path = decodeURI(request.url);
    const file = join(setting("CHICANE_PAGE"), path.slice(PATH.length) || "index.html");
    if (request.method !== "GET" || !path.startsWith(PATH) || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "text/plain" }).end(readFileSync(file));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return server;
}

function findChromium() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHICANE_CHROMIUM ?? places.find(existsSync);
}

export class Tab {
  /** What the page logged as an error, and each request for anything but its own files. */
  faults = [];
  /** The kinds of question that the browser has asked. */
  asked = [];
  downloads = [];

  /**
   * @param {{ pickers?: boolean, flags?: string[], scale?: number, small?: boolean }} options
   * Without `pickers` the File System Access API is missing, as in Firefox and Safari.
   * A `small` window draws much faster on the CPU.
   */
  static async launch({ pickers = false, flags = [], scale = 1, small = false } = {}) {
    const tab = new Tab();
    tab.server = await serve();
    tab.folder = mkdtempSync(join(tmpdir(), "chicane-"));
    tab.address = `http://localhost:${tab.server.address().port}${encodeURI(PATH)}`;
    // Emulation alone does not change how many pixels a canvas is told that it covers.
    const sharpness = `--force-device-scale-factor=${scale}`;
    tab.context = await chromium.launchPersistentContext(join(tab.folder, "profile"), {
      executablePath: findChromium(),
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", sharpness, ...flags],
      viewport: small ? { width: 720, height: 440 } : { width: 1280, height: 720 },
      deviceScaleFactor: scale,
    });
    tab.context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    tab.context.on("request", (request) => {
      if (!request.url().startsWith(tab.address)) tab.faults.push(`a request for ${request.url()}`);
    });
    if (!pickers) {
      await tab.context.addInitScript(() => {
        for (const name of ["showOpenFilePicker", "showSaveFilePicker"]) delete globalThis[name];
      });
    }
    return tab;
  }

  /** Opens the page in a new tab, which this then drives. */
  async visit() {
    this.page = await this.context.newPage();
    this.page.on("console", (line) => line.type() === "error" && this.faults.push(line.text()));
    this.page.on("pageerror", (error) => this.faults.push(String(error.stack)));
    this.page.on("download", (download) => this.downloads.push(download));
    // A listener makes Playwright hold the browser's own dialog back.
    this.page.on("filechooser", () => {});
    this.page.on("dialog", (dialog) => {
      this.asked.push(dialog.type());
      dialog.accept();
    });
    await this.page.goto(this.address);
  }

  /** The same, and waits for the demo. */
  async start() {
    await this.visit();
    await this.shows("Demo circuit");
  }

  /** A path in the test's own folder. */
  path(/** @type {string} */ name) {
    return join(this.folder, name);
  }

  /** Accepts the name that is offered for a download, and returns the downloaded file. */
  async acceptName() {
    await this.rest();
    return this.download(() => this.page.keyboard.press("Enter"));
  }

  /** Asserts that the browser's storage holds a journal, or none, once its earlier writes are done. */
  async storesJournal(/** @type {boolean} */ wanted) {
    const stores = () =>
      new Promise((resolve) => {
        indexedDB.open("chicane").onsuccess = ({ target: { result: database } }) => {
          database.transaction("files").objectStore("files").getAllKeys().onsuccess = ({ target: { result } }) =>
            resolve(result.some((path) => path.endsWith(".journal")));
        };
      });
    assert.equal(await this.page.evaluate(stores), wanted);
  }

  async close() {
    await this.context.close();
    this.server.close();
    rmSync(this.folder, { recursive: true });
  }

  /** Waits until the editor has no frame left to draw and no file work. */
  async rest() {
    await this.page.evaluate(() => new Promise((it) => requestAnimationFrame(() => requestAnimationFrame(it))));
    await this.page.waitForSelector('canvas[aria-busy="false"]');
  }

  /** @param {string} name The document's, with a star before it if it is unsaved. */
  async shows(name) {
    await this.page.waitForFunction((title) => document.title === title, `${name} - Chicane`);
    await this.rest();
  }

  async press(/** @type {string[]} */ ...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.rest();
    }
  }

  /** Runs a command from the palette. */
  async command(/** @type {string} */ words) {
    await this.press("Control+p");
    await this.page.keyboard.type(words);
    await this.rest();
    await this.page.keyboard.press("Enter");
  }

  async click(/** @type {number} */ x, /** @type {number} */ y) {
    await this.page.mouse.move(x, y);
    await this.rest();
    await this.page.mouse.click(x, y);
    await this.rest();
  }

  /** Counts frames rather than resting, since a held brush never rests. */
  async frames(/** @type {number} */ count) {
    await this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async drag(/** @type {number[]} */ from, /** @type {number[]} */ to) {
    await this.page.mouse.move(...from);
    await this.rest();
    await this.page.mouse.down();
    for (const share of [0, 0.25, 0.5, 0.75, 1]) {
      await this.page.mouse.move(...from.map((start, axis) => start + (to[axis] - start) * share));
      await this.frames(3);
    }
    await this.page.mouse.up();
    await this.rest();
  }

  /** Answers the file picker that `ask` brings up. */
  async pick(/** @type {() => Promise<unknown>} */ ask, /** @type {string[]} */ ...files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), ask()]);
    await chooser.setFiles(files);
  }

  /** Drops real files, as a file manager would. */
  async drop(/** @type {string[]} */ ...files) {
    const session = await this.context.newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
    }
    await session.detach();
  }

  /** The path of the file that `ask` has the page download. */
  async download(/** @type {() => Promise<unknown>} */ ask) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), ask()]);
    const path = join(this.folder, `download ${this.downloads.length}`, download.suggestedFilename());
    await download.saveAs(path);
    await this.rest();
    return path;
  }

  /** The screen or a part of it, which is also kept for people to look at. */
  async picture(/** @type {string} */ name, /** @type {object=} */ clip) {
    const folder = setting("CHICANE_PICTURES");
    mkdirSync(folder, { recursive: true });
    return this.page.screenshot({ path: join(folder, `${name}.png`), clip });
  }
}

/**
 * A test in a browser of its own, in which the page may log no error and ask for nothing but its own files.
 * @param {string} name
 * @param {Parameters<typeof Tab.launch>[0]} options
 * @param {(tab: Tab) => Promise<void>} body
 */
export function inBrowser(name, options, body) {
  test(name, async () => {
    const tab = await Tab.launch(options);
    try {
      await body(tab);
    } catch (error) {
      console.error(tab.faults.join("\n"));
      await tab.picture(`failed, ${name}`);
      throw error;
    } finally {
      await tab.close();
    }
    assert.deepEqual(tab.faults, []);
  });
}

export function sample(/** @type {string} */ name) {
  return join(setting("CHICANE_SAMPLES"), name);
}

export function assertSameBytes(/** @type {string} */ found, /** @type {string} */ expected) {
  assert.ok(readFileSync(found).equals(readFileSync(expected)), `${found} differs from ${expected}`);
}
