// The top-level modules that each Rust file in src/ names, in `use` or in any other path.
import { readFileSync } from "node:fs";
import { filesIn, type Import } from "./files.js";

const ROOT = "src/lib.rs";

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//;
const STRING = /\b[bc]?r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"/;
const CHARACTER = /'(?:\\.[^']*|[^'\\])'/;
const NOT_CODE = new RegExp([COMMENT, STRING, CHARACTER].map(({ source }) => source).join("|"), "gu");

interface Token {
  text: string;
  line: number;
}

interface Path {
  segments: string[];
  /** The name that `use` gives it. */
  alias: string;
  line: number;
}

export function rustImports(): Map<string, Import[]> {
  const files = filesIn("src", ".rs").filter((file) => file !== ROOT);
  const homes = namesAtRoot(files);
  return new Map(files.map((file) => [file, importsOf(file, homes)]));
}

/** For each `crate::name`, the top-level module that defines it; null if another crate does. */
function namesAtRoot(files: string[]): Map<string, string | null> {
  const modules = files.map((file) => moduleOf(file)[0] ?? "");
  const homes = new Map<string, string | null>();
  const tokens = tokensOf(ROOT);
  for (let token = tokens.shift(); token; token = tokens.shift()) {
    if (token.text !== "use") continue;
    for (const { segments, alias } of takePaths(tokens)) {
      const first = segments.find((segment) => segment !== "crate" && segment !== "self") ?? "";
      homes.set(alias, modules.includes(first) ? first : null);
    }
  }
  // A glob hides where its names come from.
  homes.delete("*");
  for (const module of modules) homes.set(module, module);
  return homes;
}

function importsOf(file: string, homes: Map<string, string | null>): Import[] {
  const imports: Import[] = [];
  const tokens = tokensOf(file);
  /** For each open brace, the name of the inline module that it opens, if it opens one. */
  const braces: (string | null)[] = [];
  while (tokens.length) {
    const [first = "", second = "", third = ""] = tokens.slice(0, 3).map(({ text }) => text);
    if (["crate", "self", "super"].includes(first) && second === "::") {
      const module = [...moduleOf(file), ...braces.filter((name) => name !== null)];
      for (const { segments, line } of takePaths(tokens)) {
        const [name = "*"] = fromRoot(segments, module);
        const home = homes.get(name);
        if (home !== null) imports.push({ line, name: segments.join("::"), target: home ? `src/${home}` : null });
      }
    } else if (first === "mod" && third === "{") {
      braces.push(second);
      tokens.splice(0, 3);
    } else {
      if (first === "{") braces.push(null);
      if (first === "}") braces.pop();
      tokens.shift();
    }
  }
  return imports;
}

/** `src/data/table/mod.rs` is `data::table`. */
function moduleOf(file: string): string[] {
  return file.replace(/^src\/|(\/mod)?\.rs$/g, "").split("/");
}

/** A path that is written in `module`, as it would be written after `crate::`. */
function fromRoot(segments: string[], module: string[]): string[] {
  const path = segments[0] === "crate" ? [] : [...module];
  for (const segment of segments) {
    if (segment === "super") path.pop();
    else if (segment !== "crate" && segment !== "self") path.push(segment);
  }
  return path;
}

function tokensOf(file: string): Token[] {
  const code = readFileSync(file, "utf8").replace(NOT_CODE, (text) => text.replace(/[^\n]/g, " "));
  return code.split("\n").flatMap((line, index) => {
    return Array.from(line.matchAll(/\w+|::|\S/g), ([text]) => ({ text, line: index + 1 }));
  });
}

/** Takes one path off the front of `tokens`. `a::{b, c::d}` gives `a::b` and `a::c::d`. */
function takePaths(tokens: Token[], before: string[] = []): Path[] {
  if (take(tokens, "{")) {
    const paths: Path[] = [];
    while (tokens.length && !take(tokens, "}")) {
      paths.push(...takePaths(tokens, before));
      take(tokens, ",");
    }
    return paths;
  }
  const token = tokens.shift();
  if (!token) return [];
  const segments = [...before, token.text];
  if (take(tokens, "::") && tokens[0]?.text !== "<") return takePaths(tokens, segments);
  const alias = take(tokens, "as") ? tokens.shift() : token;
  return [{ segments, alias: alias?.text ?? "", line: token.line }];
}

function take(tokens: Token[], text: string): boolean {
  const isNext = tokens[0]?.text === text;
  if (isNext) tokens.shift();
  return isNext;
}
