// Files from the user, by picker or by drop, and downloads.

import { pathOf } from "./handles.js";
import { element } from "./screen.js";

/** @typedef {{ name: string, file: File, handle?: FileSystemFileHandle }} Found */
/** @typedef {Found & { bytes: Uint8Array, modified: number, knownAs?: string }} Given */

const MOST_BYTES = 512 << 20;
const MOST_FILES = 20_000;

/** Whether the browser has the File System Access API, which a page in another's frame may not use. */
export function hasPickers() {
  return "showSaveFilePicker" in self && self === top;
}

/** @param {Found[]} found */
function checkSize(found) {
  if (found.length > MOST_FILES) throw new Error(`That is more than ${MOST_FILES} files`);
}

/**
 * @param {Found[]} found
 * @returns {Promise<Given[]>}
 */
async function read(found) {
  checkSize(found);
  if (found.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES) {
    const what = found.length === 1 ? found[0].name : "That";
    throw new Error(`${what} is larger than the ${MOST_BYTES >> 20} MiB that the page takes at once`);
  }
  return Promise.all(
    found.map(async (it) => {
      const bytes = await it.file.arrayBuffer().catch((error) => {
        throw new Error(`${it.name} cannot be read: ${error.message}`);
      });
      const knownAs = it.handle && (await pathOf(it.handle));
      return { ...it, bytes: new Uint8Array(bytes), modified: it.file.lastModified, knownAs };
    }),
  );
}

/** @param {FileSystemFileHandle} handle */
async function behind(handle) {
  return { name: handle.name, file: await handle.getFile(), handle };
}

/**
 * @param {Error} error
 * @returns {never[]}
 */
function noneIfCancelled(error) {
  if (error.name === "AbortError") return [];
  throw error;
}

/**
 * @param {{ multiple?: boolean, accept?: string, webkitdirectory?: boolean }} options
 * @returns {Promise<Found[]>}
 */
function askInput(options) {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", ...options });
    input.onchange = input.oncancel = () =>
      resolve([...(input.files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
    // Unlike a click, it throws if the browser refuses, so the editor is not left waiting.
    input.showPicker();
  });
}

/** @param {string[]} extensions Without their dots. With none, any file may be picked. */
export async function pickFiles(extensions) {
  const endings = extensions.map((it) => /** @type {`.${string}`} */ (`.${it}`));
  if (!hasPickers()) return read(await askInput({ multiple: true, accept: endings.join() }));
  const types = endings.length ? [{ description: endings.join(" "), accept: { "application/x-chicane": endings } }] : [];
  const handles = await showOpenFilePicker({ multiple: true, types }).catch(noneIfCancelled);
  return read(await Promise.all(handles.map(behind)));
}

export async function pickFolder() {
  const found = await askInput({ webkitdirectory: true });
  return read(found.filter(({ name }) => !name.includes("/.")));
}

/**
 * A real file to write, in a list that is empty if none was chosen.
 * @param {string} suggestedName
 */
export async function pickPlace(suggestedName) {
  const handles = await showSaveFilePicker({ suggestedName }).then((it) => [it], noneIfCancelled);
  return read(await Promise.all(handles.map(behind)));
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}

/**
 * @param {FileSystemEntry} entry
 * @param {Found[]} found
 */
async function gather(entry, found) {
  checkSize(found);
  if (entry.isFile) {
    const file = await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends));
    found.push({ name: entry.fullPath.slice(1), file });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  let entries;
  while ((entries = await new Promise((...ends) => reader.readEntries(...ends))).length) {
    for (const inner of entries) if (!inner.name.startsWith(".")) await gather(inner, found);
  }
}

/** @param {DataTransferItem[]} items */
async function readDrop(items) {
  // The items are gone after the first wait.
  const taken = items.map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
    promised: hasPickers() ? item.getAsFileSystemHandle() : undefined,
  }));
  /** @type {Found[]} */
  const found = [];
  for (const { entry, file, promised } of taken) {
    const handle = await promised;
    if (entry?.isDirectory) await gather(entry, found);
    else if (handle?.kind === "file") found.push(await behind(/** @type {FileSystemFileHandle} */ (handle)));
    else if (file) found.push({ name: file.name, file });
  }
  return read(found);
}

/** @param {Promise<{ dropped: (given: Given[]) => void, warn: (words: string) => void } | undefined>} loaded */
export function acceptDrops(loaded) {
  const target = element("#target", HTMLElement);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    target.hidden = !event.dataTransfer?.types.includes("Files");
  });
  addEventListener("dragleave", () => (target.hidden = true));
  addEventListener("drop", (event) => {
    event.preventDefault();
    target.hidden = true;
    element("#editor", HTMLElement).focus();
    const items = [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
    if (!items.length) return;
    readDrop(items).then(
      async (given) => (await loaded)?.dropped(given),
      async (error) => (await loaded)?.warn(error.message),
    );
  });
}
