import { cpSync } from "node:fs";
import { join } from "node:path";
import { consume } from "../support/consumer.js";
import { DIST, REPO, write } from "../support/files.js";
import { run } from "../support/programs.js";

export default function (check) {
  const copy = join(check.folder, "package");
  cpSync(DIST, join(copy, "dist"), { recursive: true });
  for (const name of ["package.json", ".gitignore", "LICENSE"]) cpSync(join(REPO, name), join(copy, name));
  // dist/ is already built, so `prepare` has nothing to do. The `git` check runs the real one.
  write(copy, { "build.sh": "" });
  return consume(join(copy, run(copy, "npm", "pack", "--silent")), "pack", check);
}
