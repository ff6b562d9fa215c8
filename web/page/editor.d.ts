// What the Rust in `web/src` exports. The build writes `editor.js`.

import type { Given } from "./files.js";

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function initSync(options: { module: WebAssembly.Module }): unknown;

export function start(canvas: string, drawsOnCpu: boolean, isMac: boolean): void;
export function put(path: string, bytes: Uint8Array, modified: number): void;
export function dropped(given: Given[]): void;
export function warn(words: string): void;
export function pointerFreed(): void;
export function work(name: string, job: Uint8Array): Uint8Array<ArrayBuffer>;
