// What tools/loaders.ts and tools/bundle.ts provide.

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.wasm" {
  /** Gzipped, in base64. */
  const packed: string;
  export default packed;
}

declare module "virtual:maths-font" {
  /** WOFF2 in base64, by `font-style`. */
  const faces: Record<"normal" | "italic", string>;
  export default faces;
}

declare module "virtual:course" {
  /** By language. */
  const course: Record<string, import("./course/types.js").Edition>;
  export default course;
}

/** The function that the whole bundle is wrapped in. Its text lets a lab hand out a copy of the script. */
declare function backpropLabBundle(): unknown;
