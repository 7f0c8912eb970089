// Unpacks the inlined module. LZMA makes it a fifth smaller than the gzip that browsers have built
// in, and the smallest library for it would give back a third of that. It reads only what
// tools/lzma writes: lc = 4, lp = 0, pb = 0, with the length in the header.

// Where each group of adaptive probabilities starts.
const IS_MATCH = 0;
const IS_REPEAT = 12;
const IS_FIRST_REPEAT = 24;
const IS_LONG_REPEAT = 36;
const IS_SECOND_REPEAT = 48;
const IS_THIRD_REPEAT = 60;
const SLOTS = 72;
const LOW_BITS = SLOTS + 4 * 64;
const ALIGNED_BITS = LOW_BITS + 128;
const LENGTHS = ALIGNED_BITS + 16;
const REPEAT_LENGTHS = LENGTHS + 274;
const LITERALS = REPEAT_LENGTHS + 274;

const RANGE = 0;
const CODE = 1;
const AT = 2;

/** The range decoder. Its numbers are unsigned, and sit in a typed array, where engines need not box them. */
class Bits {
  readonly odds = new Uint16Array(LITERALS + 16 * 768).fill(1024);
  readonly state: Int32Array;

  constructor(readonly input: Uint8Array) {
    this.state = Int32Array.of(-1, new DataView(input.buffer).getInt32(14), 18);
  }

  /** Takes the part of the range below `bound` as a 0, and the rest as a 1. */
  split(bound: number, above: number): number {
    const { state } = this;
    let code = state[CODE] as number;
    const bit = code >>> 0 < bound >>> 0 ? 0 : 1;
    let range = bit ? above : bound;
    code = (code - (bound & -bit)) | 0;
    if (range >>> 24 === 0) {
      range <<= 8;
      code = (code << 8) | (this.input[(state[AT] as number)++] as number);
    }
    state[RANGE] = range;
    state[CODE] = code;
    return bit;
  }

  bit(place: number): number {
    const odds = this.odds[place] as number;
    const range = this.state[RANGE] as number;
    const bound = Math.imul(range >>> 11, odds);
    const bit = this.split(bound, (range - bound) | 0);
    this.odds[place] = bit ? odds - (odds >> 5) : odds + ((2048 - odds) >> 5);
    return bit;
  }

  evenBit(): number {
    const half = (this.state[RANGE] as number) >>> 1;
    return this.split(half, half);
  }

  /** A number of `count` bits, highest first, or with `reversed` lowest first. */
  tree(start: number, count: number, reversed = false): number {
    let node = 1;
    let value = 0;
    for (let i = 0; i < count; i++) {
      node = 2 * node + this.bit(start + node);
      value |= (node & 1) << (reversed ? i : count - 1 - i);
    }
    return value;
  }

  length(start: number): number {
    if (!this.bit(start)) return 2 + this.tree(start + 2, 3);
    return this.bit(start + 1) ? 18 + this.tree(start + 18, 8) : 10 + this.tree(start + 10, 3);
  }

  /** One less than how far back a match is. */
  distance(length: number): number {
    const slot = this.tree(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const count = (slot >> 1) - 1;
    let distance = (2 | (slot & 1)) << count;
    if (slot < 14) return distance + this.tree(LOW_BITS + distance - slot, count, true);
    for (let place = count - 1; place >= 4; place--) distance += this.evenBit() << place;
    return distance + this.tree(ALIGNED_BITS, 4, true);
  }

  /** After a match, the byte that the match would have gone on with is a hint, until a bit differs. */
  literal(previous: number, hint: number): number {
    const start = LITERALS + 768 * (previous >> 4);
    let node = 1;
    for (let shift = 7, isHinted = hint >= 0; shift >= 0; shift--) {
      const expected = (hint >> shift) & 1;
      node = 2 * node + this.bit(start + node + (isHinted ? 256 << expected : 0));
      isHinted &&= (node & 1) === expected;
    }
    return node;
  }
}

export function unpack(input: Uint8Array): Uint8Array<ArrayBuffer> {
  const output = new Uint8Array(new DataView(input.buffer).getUint32(5, true));
  const bits = new Bits(input);
  const recent = new Int32Array(4);
  const promote = (distance: number, from: number): void => {
    for (let place = from; place > 0; place--) recent[place] = recent[place - 1] as number;
    recent[0] = distance;
  };
  for (let at = 0, state = 0; at < output.length; ) {
    const followsMatch = state >= 7;
    if (!bits.bit(IS_MATCH + state)) {
      output[at] = bits.literal(
        at && (output[at - 1] as number),
        followsMatch ? (output[at - (recent[0] as number) - 1] as number) : -1,
      );
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length = 1;
    if (bits.bit(IS_REPEAT + state)) {
      const which =
        bits.bit(IS_FIRST_REPEAT + state) &&
        1 + (bits.bit(IS_SECOND_REPEAT + state) && 1 + bits.bit(IS_THIRD_REPEAT + state));
      promote(recent[which] as number, which);
      if (which || bits.bit(IS_LONG_REPEAT + state)) length = bits.length(REPEAT_LENGTHS);
      state = followsMatch ? 11 : length > 1 ? 8 : 9;
    } else {
      length = bits.length(LENGTHS);
      promote(bits.distance(length), 3);
      state = followsMatch ? 10 : 7;
    }
    for (const back = (recent[0] as number) + 1, end = at + length; at < end; at++)
      output[at] = output[at - back] as number;
  }
  return output;
}
