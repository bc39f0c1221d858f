import { readFile } from "node:fs/promises";

import createModule from "../../../build-web/module/dali-dynamics.js";

export const PACKAGE = new URL("../../../adaptor/web/", import.meta.url);
export const BUILD = new URL("../../../build-web/", import.meta.url);

/** The WebAssembly module by itself, under node. */
export async function loadModule() {
  return createModule({ wasmBinary: await readFile(new URL("dist/dali-dynamics.wasm", PACKAGE)) });
}
