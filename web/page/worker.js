// A second copy of the editor, with no window. Its first message is the program, and the rest are jobs.

import { initSync, work } from "./editor.js";

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
  } else {
    const output = work(self.name, data);
    postMessage(output, { transfer: [output.buffer] });
  }
};
