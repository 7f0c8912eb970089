// Cuts long names to fit, and keeps the words that tell them apart.

/** A word or part of a long one, a number, or any one other character. */
const PIECE = /\p{Lu}?\p{Ll}{1,8}|\p{N}{1,4}|./gsu;

/** The places at which a name first differs from each of the others. */
function forks(pieces: string[], all: string[][]): number[] {
  const places = all.map((other) => pieces.findIndex((piece, place) => piece !== other[place]));
  return places.filter((place) => place >= 0);
}

function joined(pieces: string[], kept: Set<number>): string {
  const text = pieces.map((piece, place) => (kept.has(place) ? piece : "…")).join("");
  return text.replace(/\s*…[…\s]*/g, "…");
}

function shortened(pieces: string[], all: string[][], most: number): string {
  const kept = new Set<number>();
  const keep = (place: number): boolean => {
    const fits = joined(pieces, new Set([...kept, place])).length <= most;
    if (fits) kept.add(place);
    return fits;
  };
  const latestFirst = forks(pieces, all).sort((one, other) => other - one);
  for (const place of [...latestFirst, 0]) keep(place);
  // What follows the last fork says more than the words that all the names share.
  for (const start of [latestFirst[0] ?? 0, 0]) {
    let place = start;
    while (place < pieces.length && keep(place)) place++;
  }
  return joined(pieces, kept);
}

/** The last names that were cut, because every frame of a run asks for the same. */
const known = new Map<number, { key: string; cut: string[] }>();

/** Names that are still alike once cut are numbered. */
export function shortNames(names: string[], most: number): string[] {
  const key = JSON.stringify(names);
  const last = known.get(most);
  if (last?.key === key) return last.cut;
  const all = names.map((name): string[] => name.match(PIECE) ?? []);
  const plain = names.map((name, place) => (name.length <= most ? name : shortened(all[place] ?? [], all, most)));
  const isShared = (name: string): boolean => plain.indexOf(name) !== plain.lastIndexOf(name);
  const cut = plain.map((name, place) => (isShared(name) ? `${name} ${place + 1}` : name));
  known.set(most, { key, cut });
  return cut;
}
