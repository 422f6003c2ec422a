// Why the app cannot answer. The page for trouble has the words for each kind (pages/trouble.js).
export class Trouble extends Error {
  // `generation` says which state of the database the trouble is about.
  constructor(kind, generation = "") {
    super(kind);
    Object.assign(this, { kind, generation });
  }
}

export const isAboutGames = (error) => ["damaged", "newer"].includes(error.kind);

// The query that tells that page about an error.
export function describe(error) {
  if (error instanceof Trouble) return `trouble=${error.kind}&generation=${error.generation}`;
  if (error.name === "QuotaExceededError") return "trouble=full";
  const lastLine = String(error.message ?? error).trim().split("\n").pop();
  return `trouble=fault&detail=${encodeURIComponent(lastLine)}`;
}

// A tap is sent to that page only if trying again cannot help. Otherwise its entry is kept, and the heartbeat
// finds out whether the trouble lasts.
export function troubleReply(root, request, error) {
  const page = `${root}index.html?${describe(error)}`;
  if (request.mode === "navigate") return Response.redirect(page, 303);
  const isTap = new Headers(request.headers).has("HX-Request");
  if (isTap && isAboutGames(error)) return new Response(null, { headers: { "HX-Redirect": page } });
  return new Response(null, { status: 503, headers: { Trouble: page } });
}
