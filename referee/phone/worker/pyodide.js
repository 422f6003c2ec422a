// Load Pyodide from the cache. Its two scripts are run as functions, so each can be given a `fetch` and a
// `WebAssembly` of our own.
import { root } from "./files.js";
import { guardedWebAssembly } from "./webkit.js";

export async function loadPyodide(files, options) {
  const folder = `${files.release.runtime}/`;
  // Pyodide only logs it when a file is missing or its WebAssembly cannot be started, and then waits for ever.
  let fail;
  const failure = new Promise((_, reject) => (fail = reject));
  const watched = (promise) => (promise.catch(fail), promise);

  const fetchFromCache = (url) => watched(files.need(String(url).slice(root.length)));
  const wasm = guardedWebAssembly();
  wasm.instantiateStreaming = (...given) => watched(WebAssembly.instantiateStreaming(...given));
  const run = async (name) => {
    const code = await (await files.need(folder + name)).text();
    return new Function("fetch", "WebAssembly", code)(fetchFromCache, wasm);
  };
  const [load, createModule] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map(run));

  const createPyodideModule = async (settings) => {
    const module = await createModule(settings);
    const needed = settings.INITIAL_MEMORY; // the size of a snapshot, for which Pyodide makes no room by itself
    if (needed > module.HEAP8.length) module.growMemory(needed);
    return module;
  };
  // A trap while Python itself starts is thrown where nothing catches it.
  const hearTrap = ({ reason }) => reason instanceof WebAssembly.RuntimeError && fail(reason);
  self.addEventListener("unhandledrejection", hearTrap);
  try {
    return await Promise.race([failure, load({ indexURL: root + folder, createPyodideModule, ...options })]);
  } finally {
    self.removeEventListener("unhandledrejection", hearTrap);
  }
}
