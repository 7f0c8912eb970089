// The imports of each TypeScript file in www/, those of types included. Packages are left out.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { parse } from "@babel/parser";
import { filesIn, type Import } from "./files.js";

/** The little that is needed of a node in Babel's tree. */
interface Node {
  type?: string;
  source?: Node | null;
  argument?: Node;
  value?: unknown;
  loc?: { start: { line: number } } | null;
}

export function typeScriptImports(): Map<string, Import[]> {
  const files = filesIn("www", ".ts").filter((file) => !/^www\/(generated\/|[^/]*\.d\.ts$)/.test(file));
  return new Map(files.map((file) => [file, importsOf(file, files)]));
}

function importsOf(file: string, files: string[]): Import[] {
  const { program } = parse(readFileSync(file, "utf8"), {
    sourceType: "module",
    createImportExpressions: true,
    errorRecovery: true,
    plugins: ["typescript", "decorators", "decoratorAutoAccessors"],
  });
  return [...specifiers(program)].flatMap(({ value: name, loc }) => {
    if (typeof name !== "string" || !name.startsWith(".")) return [];
    return { line: loc?.start.line ?? 0, name, target: resolve(posix.join(posix.dirname(file), name), files) };
  });
}

/** The quoted names in `import`, `export … from` and `import()`, whether that is a call or a type. */
function* specifiers(node: Node): Generator<Node> {
  const specifier = node.type === "TSImportType" ? node.argument : node.source;
  if (specifier) yield specifier;
  for (const child of Object.values(node)) {
    if (typeof child === "object" && child !== null) yield* specifiers(child);
  }
}

function resolve(path: string, files: string[]): string | null {
  if (!path.startsWith("www/")) return null;
  const stem = path.replace(/\.js$|\/$/, "");
  return [`${stem}.ts`, `${stem}/index.ts`].find((file) => files.includes(file)) ?? path;
}
