// Pyodide has two small modules that use WebAssembly's garbage collection, and they crash or hang iOS 18.2 to
// 18.5 or so. It falls back to JavaScript if they do not compile, so on Apple's WebKit they are made not to.
const EXPORTS_OF_THE_TWO = /JsvError_Check|trampoline_call/;

// An iPad poses as a Mac, and a worker cannot tell the two apart. Chromium says "AppleWebKit" too.
const isWebKit = () => /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);

function refuseTheTwo(bytes) {
  if (EXPORTS_OF_THE_TWO.test(new TextDecoder().decode(bytes))) throw new WebAssembly.CompileError("Not on WebKit.");
  return bytes;
}

// A stand-in for `WebAssembly`, which the caller may change further.
export function guardedWebAssembly() {
  const wasm = Object.create(WebAssembly);
  if (!isWebKit()) return wasm;
  wasm.compile = async (bytes) => WebAssembly.compile(refuseTheTwo(bytes));
  wasm.Module = new Proxy(WebAssembly.Module, { construct: (Module, [bytes]) => new Module(refuseTheTwo(bytes)) });
  return wasm;
}
