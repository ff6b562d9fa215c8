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

/** A picker needs a recent click or key, and some browsers do not count a key with Ctrl. */
async function awaitClick() {
  if (navigator.userActivation?.isActive !== false) return;
  const dialog = element("dialog", HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  if (!dialog.returnValue) throw new DOMException("", "AbortError");
}

/**
 * @param {string[]} endings
 * @param {boolean} wantsFolder
 * @returns {Promise<Found[]>}
 */
function askInput(endings, wantsFolder) {
  const input = element("input[type=file]", HTMLInputElement);
  Object.assign(input, { value: "", multiple: true, accept: endings.join(), webkitdirectory: wantsFolder });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () =>
      resolve([...(input.files ?? [])].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
    // Unlike a click, it throws if the browser refuses, so the editor is not left waiting.
    input.showPicker();
  });
}

/** @param {() => Promise<Found[]>} show */
function pick(show) {
  return awaitClick().then(show).then(read, noneIfCancelled);
}

/** @param {string[]} endings */
function typesOf(endings) {
  const accept = { "application/x-chicane": /** @type {`.${string}`[]} */ (endings) };
  return endings.length ? [{ description: endings.join(" "), accept }] : [];
}

/** @param {string[]} extensions Without their dots. With none, any file may be picked. */
export function pickFiles(extensions) {
  const endings = extensions.map((it) => `.${it}`);
  return pick(async () => {
    if (!hasPickers()) return askInput(endings, false);
    return Promise.all((await showOpenFilePicker({ multiple: true, types: typesOf(endings) })).map(behind));
  });
}

export function pickFolder() {
  return pick(async () => (await askInput([], true)).filter(({ name }) => !name.includes("/.")));
}

/**
 * A real file to write, in a list that is empty if none was chosen. The browser empties it, so only
 * files of the right kind are offered.
 * @param {string} suggestedName
 */
export function pickPlace(suggestedName) {
  const types = typesOf(suggestedName.match(/\.[a-z0-9]{1,15}$/i) ?? []);
  const options = { suggestedName, types, excludeAcceptAllOption: types.length > 0 };
  return pick(async () => [await behind(await showSaveFilePicker(options))]);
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
