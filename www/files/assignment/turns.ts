// Long work in short turns, so that the page stays alive.

/** Milliseconds. */
const TURN = 15;

export async function mapInTurns<T, U>(
  items: readonly T[],
  work: (item: T) => U | Promise<U>,
  onProgress: (share: number) => void = () => {},
): Promise<U[]> {
  const results: U[] = [];
  let start = performance.now();
  for (const item of items) {
    results.push(await work(item));
    if (performance.now() - start < TURN) continue;
    onProgress(results.length / items.length);
    await new Promise((resolve) => setTimeout(resolve));
    start = performance.now();
  }
  return results;
}
