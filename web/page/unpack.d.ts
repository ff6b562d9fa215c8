// What `xtask/unpack` exports. The build writes `unpack.js`.

export default function init(options: { module_or_path: ArrayBuffer }): Promise<unknown>;
export function unpack(file: Uint8Array): Uint8Array<ArrayBuffer>;
