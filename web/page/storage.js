// Keeps the editor's disk in the browser's storage. docs/reference/browser.md gives the format,
// which later releases must read.

/** @typedef {{ path: string, contents: Blob, modified: number, isWork?: boolean }} Stored */
/** @typedef {import("./handles.js").Link} Link */
/** @typedef {Pick<typeof import("./editor.js"), "put" | "warn">} Editor */

const VERSION = 1;
/** Settings, journals and the data of Ultimate Stunts stay. Of the rest, what fits in this does. */
const MOST_BYTES = 128 << 20;
const LASTING = ["/.chicane/", "/ultimate-stunts/"];

/** @type {IDBDatabase | undefined} */
let database;
/** @type {Editor} */
let editor;
let hasWarned = false;
/**
 * The journals that this page writes, whose locks tell other pages that it is alive.
 * @type {Map<string, { contents: Blob, unlock: () => void }>}
 */
const journals = new Map();
/** @type {Set<string>} */
const restored = new Set();

/** @param {string} path */
function isJournal(path) {
  return path.startsWith("/.chicane/recovery/");
}

/** @param {unknown} error */
function complain(error) {
  const cause = error instanceof Error ? error.message || error.name : String(error);
  if (!hasWarned) editor.warn(`The browser does not store unsaved work, so save often: ${cause}`);
  hasWarned = true;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {"files" | "links"} name
 * @param {(store: IDBObjectStore) => void} change
 */
function write(name, change) {
  try {
    const transaction = database?.transaction(name, "readwrite");
    if (!transaction) return;
    transaction.onabort = () => complain(transaction.error);
    change(transaction.objectStore(name));
    // Without it the write waits for the page, which may be about to close.
    transaction.commit();
  } catch (error) {
    complain(error);
  }
}

/**
 * @param {string} path
 * @param {number} kept How many of a journal's bytes are as they were.
 * @param {Uint8Array<ArrayBuffer>} added
 * @param {boolean} isWork The editor wrote it, so there may be no other copy.
 */
export function keep(path, kept, added, isWork) {
  const old = journals.get(path);
  const contents = new Blob([old?.contents.slice(0, kept) ?? "", added]);
  if (isJournal(path)) journals.set(path, { contents, unlock: old?.unlock ?? lock(path) });
  write("files", (files) => files.put({ path, contents, modified: Date.now(), isWork }));
}

/**
 * @param {string} path
 * @param {Link | undefined} link
 */
export function keepLink(path, link) {
  write("links", (links) => (link ? links.put({ path, ...link }) : links.delete(path)));
}

/** @param {string} path */
export function forget(path) {
  write("files", (files) => files.delete(path));
  journals.get(path)?.unlock();
  journals.delete(path);
}

/**
 * Only pages from HTTPS or localhost have locks. Others offer a living page's work too.
 * @param {string} name
 */
function lock(name) {
  let unlock = () => {};
  const held = new Promise((resolve) => (unlock = () => resolve(undefined)));
  navigator.locks?.request(name, () => held);
  return unlock;
}

/**
 * Puts stored files on the editor's disk, but not the journals of living pages.
 * @param {Stored[]} files
 */
async function load(files) {
  const held = (await navigator.locks?.query())?.held?.map((it) => it.name) ?? [];
  const wanted = files.filter(({ path }) => !held.includes(path) && !restored.has(path) && !journals.has(path));
  const put = async (/** @type {Stored} */ { path, contents, modified }) => {
    restored.add(path);
    editor.put(path, new Uint8Array(await contents.arrayBuffer()), modified);
  };
  await Promise.all(wanted.map((file) => put(file).catch(complain)));
}

/**
 * The user's own work comes first, and then the newest. What came as a folder stays or goes whole.
 * @param {Stored[]} files
 */
function worthKeeping(files) {
  /** @type {Map<string, Stored[]>} */
  const groups = new Map();
  for (const file of files.sort((a, b) => Number(!a.isWork) - Number(!b.isWork) || b.modified - a.modified)) {
    const name = file.path.match(/^\/(?!\d+\/)[^/]+\//)?.[0] ?? file.path;
    if (!groups.get(name)?.push(file)) groups.set(name, [file]);
  }
  let room = MOST_BYTES;
  const staying = [...groups].filter(([name, group]) => {
    const size = LASTING.includes(name) ? 0 : group.reduce((sum, file) => sum + file.contents.size, 0);
    return size <= room && (room -= size) >= 0;
  });
  return new Set(staying.flatMap(([, group]) => group));
}

/**
 * Fills the editor's disk, and returns the handles of its files.
 * @param {Editor} started
 * @returns {Promise<Map<string, Link>>}
 */
export async function restore(started) {
  editor = started;
  try {
    const opening = indexedDB.open("chicane", VERSION);
    opening.onupgradeneeded = () => {
      for (const name of ["files", "links"]) opening.result.createObjectStore(name, { keyPath: "path" });
    };
    const opened = (database = await answer(opening));
    const all = (/** @type {string} */ name) => answer(opened.transaction(name).objectStore(name).getAll());
    const files = await all("files");
    const staying = worthKeeping(files);
    for (const file of files) if (!staying.has(file)) forget(file.path);
    await load([...staying]);
    // Another page may have closed meanwhile.
    addEventListener("focus", () => all("files").then((now) => load(now.filter((it) => isJournal(it.path))), complain));

    const links = await all("links");
    for (const { path } of links) if (!restored.has(path)) keepLink(path, undefined);
    return new Map(links.filter((it) => restored.has(it.path)).map((it) => [it.path, it]));
  } catch (error) {
    complain(error);
    return new Map();
  }
}
