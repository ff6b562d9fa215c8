// Loads the editor and starts it.

import init, * as editor from "./editor.js";
import { acceptDrops } from "./files.js";
import { follow } from "./handles.js";
import { claimInput } from "./input.js";
import { element, say, stop } from "./screen.js";
import { restore } from "./storage.js";
import initUnpack, { unpack } from "./unpack.js";
import { employWorkers, nextFrame } from "./work.js";

/** The name of what draws WebGL2, or nothing if nothing does. */
function renderer() {
  const gl = document.createElement("canvas").getContext("webgl2");
  const details = gl?.getExtension("WEBGL_debug_renderer_info");
  const name = gl ? String(gl.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)) : undefined;
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return name;
}

/** @param {string} name */
async function fetchOwn(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

async function download() {
  const bar = element("progress", HTMLProgressElement);
  const counter = new TransformStream({
    transform(chunk, out) {
      bar.value += chunk.length;
      say(`Loading, ${(bar.value / 1e6).toFixed(1)} of ${(bar.max / 1e6).toFixed(1)} MB`);
      out.enqueue(chunk);
    },
  });
  const [packed] = await Promise.all([
    fetchOwn("editor.wasm.xz").then(({ body }) => new Response(body?.pipeThrough(counter)).arrayBuffer()),
    fetchOwn("unpack.wasm").then(async (it) => initUnpack({ module_or_path: await it.arrayBuffer() })),
  ]);
  say("Unpacking");
  await nextFrame();
  return WebAssembly.compile(unpack(new Uint8Array(packed)));
}

async function main() {
  const drawnBy = renderer();
  if (drawnBy === undefined) {
    return stop(
      "Chicane needs WebGL2, which this browser lacks or has switched off. " +
        "Switch on hardware acceleration in its settings, or try a current Chrome, Edge, Firefox or Safari.",
    );
  }
  say("Loading");
  const canvas = element("#editor", HTMLCanvasElement);
  // Before the wait, or the browser would leave the page for a file that is dropped early.
  const loaded = download().then(async (program) => {
    await init({ module_or_path: program });
    employWorkers(program);
    follow(await restore(editor), editor);
  });
  acceptDrops(loaded.then(() => editor, () => undefined));
  await loaded;

  const fault = (/** @type {string} */ cause) =>
    stop(`${cause} When it starts again, it offers any unsaved work back.`);
  addEventListener("error", ({ error }) => error && fault("Chicane stopped on a fault of its own."));
  canvas.addEventListener("webglcontextlost", () => fault("The browser took the graphics away from Chicane."));
  say("Building the demo");
  await nextFrame();
  claimInput(canvas, editor.pointerFreed);
  editor.start("#editor", /swiftshader|llvmpipe|software|basic render/i.test(drawnBy), /^Mac/.test(navigator.platform));
}

main().catch((error) => stop(`Chicane could not be loaded: ${error.message}.`));
