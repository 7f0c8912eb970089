// A spot names a place in the network, such as "weight 0 1 2" or "target 0".

/** The numbers that follow the kind of place. */
export function indicesOf(spot: string | null | undefined): number[] {
  return (spot ?? "").split(" ").slice(1).map(Number);
}
