// Runs the editor's long work: between frames, or in workers.

import { element } from "./screen.js";

/** @typedef {{ bytes: Uint8Array, done: (output?: Uint8Array) => void }} Job */
/** @typedef {{ worker: Worker, running?: Job, waiting?: Job }} Lane */

/** @type {WebAssembly.Module} */
let program;
/** @type {Map<string, Lane>} */
const lanes = new Map();
let working = 0;
let lastTurn = Promise.resolve();
let turnsBegan = 0;
/** Small tasks may take this long before the page draws again. */
const SLICE_MILLISECONDS = 12;

/** @param {WebAssembly.Module} compiled */
export function employWorkers(compiled) {
  program = compiled;
}

/**
 * @param {() => void} work
 * @param {number} milliseconds
 */
export function setTimer(work, milliseconds) {
  setTimeout(work, milliseconds);
}

/** Resolves once the page has been drawn, or soon if it is hidden. */
export function nextFrame() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}

/** Resolves for one caller at a time, with a frame between them whenever they have used a slice. */
export function nextTurn() {
  lastTurn = lastTurn.then(async () => {
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(null);
    });
    if (performance.now() - turnsBegan > SLICE_MILLISECONDS) {
      await nextFrame();
      turnsBegan = performance.now();
    }
  });
  return lastTurn;
}

/**
 * Runs work that may hold the page up, under a sign that it is alive.
 * @param {() => void} work
 */
export function runBusy(work) {
  const sign = element("#working", HTMLElement);
  sign.hidden = ++working === 0;
  nextFrame().then(() =>
    setTimeout(() => {
      work();
      sign.hidden = --working === 0;
    }),
  );
}

/**
 * Gives a job to the worker of that name. One that fails or is overtaken is done with no output.
 * @param {string} name
 * @param {Job["bytes"]} bytes
 * @param {Job["done"]} done
 */
export function sendJob(name, bytes, done) {
  const lane = lanes.get(name) ?? openLane(name);
  const overtaken = lane.waiting;
  lane.waiting = { bytes, done };
  if (overtaken) setTimeout(overtaken.done);
  if (!lane.running) advance(lane);
}

/** @param {Lane} lane */
function advance(lane) {
  [lane.running, lane.waiting] = [lane.waiting, undefined];
  if (lane.running) lane.worker.postMessage(lane.running.bytes, [lane.running.bytes.buffer]);
}

/** @param {string} name */
function openLane(name) {
  /** @type {Lane} */
  const lane = { worker: new Worker(new URL("worker.js", import.meta.url), { type: "module", name }) };
  lane.worker.postMessage(program);
  lane.worker.onmessage = ({ data }) => {
    lane.running?.done(data);
    advance(lane);
  };
  // Its memory cannot be trusted after a fault, so the next job gets a new one.
  lane.worker.onerror = (event) => {
    event.preventDefault();
    console.error(`The ${name} worker failed: ${event.message}`);
    lane.worker.terminate();
    lanes.delete(name);
    lane.running?.done();
    lane.waiting?.done();
  };
  lanes.set(name, lane);
  return lane;
}
