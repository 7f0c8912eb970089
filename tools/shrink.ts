// Optimises the compiled module for size, from standard input to standard output.
import { readFileSync } from "node:fs";
import binaryen from "binaryen";

/** A panic ends in a trap, and its message has nowhere to go. These only prepare that message. */
const PANICS = /panicking|_fail|unwrap_failed|expect_failed|capacity_overflow|handle_error|handle_alloc_error/;

const module = binaryen.readBinary(readFileSync(0));
const { SIMD128, ReferenceTypes, Multivalue, BulkMemory, BulkMemoryOpt, SignExt, NontrappingFPToInt, MutableGlobals } =
  binaryen.Features;
module.setFeatures(
  SIMD128 | ReferenceTypes | Multivalue | BulkMemory | BulkMemoryOpt | SignExt | NontrappingFPToInt | MutableGlobals,
);

// binaryen's type declarations leave this part of its interface out.
const functions = (binaryen as unknown as { Function: { setBody(target: number, body: number): void } }).Function;

for (let index = 0; index < module.getNumFunctions(); index++) {
  const target = module.getFunctionByIndex(index);
  const { name, body } = binaryen.getFunctionInfo(target);
  if (body && PANICS.test(name)) functions.setBody(target, module.unreachable());
}

binaryen.setOptimizeLevel(2);
binaryen.setShrinkLevel(0);
// Large functions compress better where they are than inlined into their one caller.
binaryen.setOneCallerInlineMaxSize(20);
module.optimize();
module.runPasses(["reorder-functions-by-name", "strip-debug", "strip-producers", "strip-target-features"]);
if (!module.validate()) throw new Error("the optimised module is not valid");
process.stdout.write(module.emitBinary());
