// Optimises the compiled module for size, from standard input to standard output.
// A panic ends in a trap and its message has nowhere to go, so whatever only prepares that message is removed.
import { readFileSync } from "node:fs";
import binaryen from "binaryen";

const PANICS = /panicking|_fail|unwrap_failed|expect_failed|capacity_overflow|handle_error|handle_alloc_error/;

/** The two parts of binaryen's interface that its type declarations have wrong. */
const api = binaryen as unknown as {
  Function: { setBody(target: number, body: number): void };
  readBinary(
    binary: Buffer,
  ): binaryen.Module & { getDataSegmentInfo(segment: number): { offset: number; data: ArrayBuffer } };
};

/** Zeroes each record of a place in the source (path, length, line, column), and the path that it points to. */
function blankLocations(binary: Buffer): void {
  const source = api.readBinary(binary);
  const { offset, data } = source.getDataSegmentInfo(source.getDataSegmentByIndex(0));
  const constants = Buffer.from(data);
  const start = binary.indexOf(constants);
  for (let at = 0; at + 16 <= constants.length; at += 4) {
    const [path, length] = [constants.readUInt32LE(at) - offset, constants.readUInt32LE(at + 4)];
    if (path < 0 || length > 200 || !/^[ -~]+\.rs$/.test(constants.toString("latin1", path, path + length))) continue;
    binary.fill(0, start + at, start + at + 16).fill(0, start + path, start + path + length);
  }
}

const binary = readFileSync(0);
blankLocations(binary);
const module = binaryen.readBinary(binary);
const { SIMD128, ReferenceTypes, Multivalue, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } =
  binaryen.Features;
module.setFeatures(
  SIMD128 | ReferenceTypes | Multivalue | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals,
);

for (let index = 0; index < module.getNumFunctions(); index++) {
  const target = module.getFunctionByIndex(index);
  const { name, body } = binaryen.getFunctionInfo(target);
  if (body && PANICS.test(name)) api.Function.setBody(target, module.unreachable());
}

binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(0);
// Large functions compress better where they are than inlined into their one caller.
binaryen.setOneCallerInlineMaxSize(20);
module.optimize();
module.runPasses(["reorder-functions-by-name", "strip-debug", "strip-producers", "strip-target-features"]);
if (!module.validate()) throw new Error("the optimised module is not valid");
process.stdout.write(module.emitBinary());
