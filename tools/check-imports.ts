// Refuses an import that runs the wrong way or in a circle. Its argument is the project's folder (default: this one).
import type { Import } from "./imports/files.js";
import { rustImports } from "./imports/rust.js";
import { typeScriptImports } from "./imports/typescript.js";

/** A layer is a top-level folder or file. It may use the layers listed for it, and whatever those may use. */
type Layers = Record<string, string[]>;

const WWW: Layers = {
  index: ["course"],
  course: ["element"],
  element: ["views"],
  views: ["lab", "files", "styles"],
  lab: ["api"],
  files: ["api"],
  api: ["formula"],
  formula: ["wording", "bytes"],
  bytes: [],
  wording: ["generated"],
  styles: [],
  generated: [],
};

const BASE = ["error", "limits", "field"];

// Where two modules may use each other (api and web; those of the base), only one of them may do so: no circles.
const SRC: Layers = {
  api: ["web"],
  web: ["api", "document"],
  document: ["tutor", "plot"],
  tutor: ["explain"],
  explain: ["train", "graph"],
  plot: ["train", "graph"],
  train: ["network", "data"],
  graph: ["network", "data"],
  network: ["math"],
  data: ["math"],
  math: BASE,
  ...Object.fromEntries(BASE.map((module) => [module, BASE])),
};

/** `www/lab/undo.ts` and `src/error.rs` are in the layers `lab` and `error`. */
function layerOf(path: string): string {
  return path.split("/")[1]?.split(".")[0] ?? path;
}

function usableBy(layer: string, layers: Layers): Set<string> {
  const usable = new Set([layer]);
  for (const found of usable) for (const below of layers[found] ?? []) usable.add(below);
  return usable;
}

function layerProblems(files: Map<string, Import[]>, layers: Layers): string[] {
  const problems: string[] = [];
  for (const [file, imports] of files) {
    const layer = layerOf(file);
    if (!Object.hasOwn(layers, layer)) {
      problems.push(`${file}: "${layer}" is not a layer in tools/check-imports.ts`);
      continue;
    }
    const usable = usableBy(layer, layers);
    for (const { line, name, target } of imports) {
      if (target === null) problems.push(`${file}:${line}: ${name} is in no layer`);
      else if (!usable.has(layerOf(target)))
        problems.push(`${file}:${line}: ${layer} may not import ${layerOf(target)} (${name})`);
    }
  }
  return problems;
}

/** `nodeOf` says what circles are judged between: it takes a path, and gives the file itself or its layer. */
function circles(files: Map<string, Import[]>, nodeOf: (path: string) => string): string[] {
  /** For each node, the nodes that it imports, and one place where it does so. */
  const edges = new Map<string, Map<string, string>>();
  for (const [file, imports] of files) {
    const targets = edges.get(nodeOf(file)) ?? new Map<string, string>();
    for (const { line, target } of imports) {
      if (target !== null && nodeOf(target) !== nodeOf(file)) targets.set(nodeOf(target), `${file}:${line}`);
    }
    edges.set(nodeOf(file), targets);
  }

  const problems: string[] = [];
  const visited = new Set<string>();
  function visit(node: string, before: string[]): void {
    if (visited.has(node)) return;
    visited.add(node);
    const path = [...before, node];
    for (const [target, place] of edges.get(node) ?? []) {
      const start = path.indexOf(target);
      if (start < 0) visit(target, path);
      else problems.push(`${place}: a circle: ${[...path.slice(start), target].join(" -> ")}`);
    }
  }
  for (const node of edges.keys()) visit(node, []);
  return problems;
}

process.chdir(process.argv[2] ?? ".");
const typeScript = typeScriptImports();
const rust = rustImports();
const problems = [
  ...layerProblems(typeScript, WWW),
  ...circles(typeScript, (file) => file),
  ...layerProblems(rust, SRC),
  ...circles(rust, layerOf),
];
for (const problem of problems) console.error(problem);
if (problems.length) process.exitCode = 1;
else console.log(`Imports run one way in ${typeScript.size + rust.size} files.`);
