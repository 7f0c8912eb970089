// Finding, installing and running other people's programs.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CACHE, write } from "./files.js";

export function find(...names) {
  const folders = process.env.PATH.split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`This check needs ${names.join(" or ")} on PATH.`);
  return path;
}

/** Returns what the program printed, and throws if it fails. */
export function run(cwd, program, ...args) {
  const { status, error, stdout, stderr } = spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: 2 ** 26 });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")}\n${error ?? (stdout + stderr).slice(-4000)}`);
  return stdout.trim();
}

/** Each version has its own folder. The marker tells a finished install from an interrupted one. */
function cached(name, version, install) {
  const folder = join(CACHE, `${name}-${version}`);
  if (!existsSync(join(folder, "installed"))) {
    console.log(`Installing ${name} ${version}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(CACHE, { recursive: true });
    install(folder);
    write(folder, { installed: "" });
  }
  return folder;
}

/** Returns the folder of its programs. */
export function fromPypi(name, version) {
  const environment = cached(name, version, (folder) => {
    run(CACHE, find("python3"), "-m", "venv", folder);
    run(CACHE, join(folder, "bin/pip"), "install", "--quiet", "--no-compile", `${name}==${version}`);
  });
  return join(environment, "bin");
}

/** Returns the package's folder. */
export function fromNpm(name, version) {
  const project = cached(name, version, (folder) => {
    write(folder, { "package.json": "{}" });
    run(folder, "npm", "install", "--ignore-scripts", `${name}@${version}`);
  });
  return join(project, "node_modules", name);
}

/** Returns a function that runs one of its programs in a folder. `others` are installed beside it. */
export function fromConda(name, version, { program = name, others = [] } = {}) {
  const conda = find("micromamba", "mamba", "conda");
  const environment = cached(name, version, (folder) =>
    run(CACHE, conda, "create", "-y", "-q", "-p", folder, "-c", "conda-forge", `${name}=${version}`, ...others),
  );
  return (cwd, ...args) => run(cwd, conda, "run", "-p", environment, program, ...args);
}
