// The real files behind those on the editor's disk, where the browser lends handles to them.

import { keep, keepLink } from "./storage.js";

/** @typedef {{ handle: FileSystemFileHandle, stamp: string }} Link */

const POLL_MILLISECONDS = 400;

/** @type {Map<string, Link & { isBusy?: boolean }>} */
let links = new Map();

/** @param {File} file */
function stampOf(file) {
  return `${file.lastModified} ${file.size}`;
}

/**
 * @param {string} path
 * @param {FileSystemFileHandle} handle
 * @param {File} file As the editor's disk has it.
 */
function note(path, handle, file) {
  links.set(path, { handle, stamp: stampOf(file) });
  keepLink(path, { handle, stamp: stampOf(file) });
}

/**
 * Says which real file a path stands for, if the browser tells.
 * @param {string} path
 * @param {import("./files.js").Given} given
 */
export function link(path, { handle, file }) {
  if (handle) note(path, handle, file);
}

/** @param {string} path */
export function isLinked(path) {
  return links.has(path);
}

/** @param {FileSystemFileHandle} handle */
export async function pathOf(handle) {
  for (const [path, known] of links) {
    if (await known.handle.isSameEntry(handle).catch(() => false)) return path;
  }
  return undefined;
}

/**
 * A handle from an earlier visit needs the user's leave again.
 * @param {string} path
 */
export function askToRead(path) {
  // Without it the stored copy is still there to open.
  links.get(path)?.handle.requestPermission({ mode: "read" }).catch(() => {});
}

/**
 * Fails unless the real file may be written, and is as the editor last saw it. It is not looked at
 * again until it has been written.
 * @param {string} path
 */
export async function prepareToWrite(path) {
  const known = links.get(path);
  if (!known) throw new Error("the browser has lost the file. Use Save as");
  known.isBusy = true;
  await checkWritable(known).catch((error) => {
    known.isBusy = false;
    throw error;
  });
}

/** @param {Link} known */
async function checkWritable(known) {
  const leave = await known.handle.requestPermission({ mode: "readwrite" }).catch(() => "prompt");
  if (leave === "prompt") throw new Error("the browser has not allowed it yet. Save again, and let it write the file");
  if (leave !== "granted") throw new Error("the browser was told not to write the file. Use Save as");
  const file = await known.handle.getFile().catch(() => {
    throw new Error("the file is no longer where it was. Use Save as");
  });
  if (stampOf(file) !== known.stamp) throw new Error("another program has just changed the file");
}

/**
 * The browser writes a copy and renames it, so the file is wholly old or wholly new.
 * @param {string} path
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export async function writeInPlace(path, bytes) {
  const known = links.get(path);
  if (!known) throw new Error("the browser has lost the file. Use Save as");
  try {
    const stream = await known.handle.createWritable();
    await stream.write(bytes);
    await stream.close();
    note(path, known.handle, await known.handle.getFile());
  } finally {
    known.isBusy = false;
  }
}

/**
 * Brings in each file that another program changes.
 * @param {Map<string, Link>} stored
 * @param {import("./storage.js").Editor} editor
 */
export function follow(stored, editor) {
  links = stored;
  const look = async () => {
    for (const [path, known] of [...links]) {
      try {
        const file = await known.handle.getFile();
        // An empty file is one that is about to be written.
        if (stampOf(file) === known.stamp || !file.size) continue;
        const bytes = new Uint8Array(await file.arrayBuffer());
        if (known.isBusy || links.get(path) !== known) continue;
        editor.put(path, bytes, file.lastModified);
        keep(path, 0, bytes, false);
        note(path, known.handle, file);
      } catch {
        // It is being replaced, is gone, or may not be read yet. A save says so, if it lasts.
      }
    }
    setTimeout(look, POLL_MILLISECONDS);
  };
  look();
}
