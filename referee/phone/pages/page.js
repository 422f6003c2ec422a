// What the parts of index.html share. One of its sections shows at a time.
export const root = new URL(".", location).href;
export const part = (id) => document.getElementById(id);

export function show(id) {
  for (const other of ["iphone", "installing", "starting", "trouble", "set-aside"]) part(other).hidden = other !== id;
  part("slow").hidden = id !== "installing";
}
