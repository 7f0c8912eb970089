/** For plain data, whose keys come in the same order. */
export function isSame(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}

/** `current`, with each key that differs from `before` to `after` changed in the same way. */
export function withDifference<T extends object>(current: T, before: T, after: T): T {
  const result = { ...current };
  for (const key of Object.keys({ ...before, ...after }) as (keyof T)[]) {
    if (isSame(before[key], after[key])) continue;
    if (after[key] === undefined) delete result[key];
    else result[key] = after[key];
  }
  return result;
}
