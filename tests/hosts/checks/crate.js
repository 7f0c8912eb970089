import { join } from "node:path";
import { expect } from "@playwright/test";
import { CACHE, REPO, recipe, write } from "../support/files.js";
import { run } from "../support/programs.js";

export default function ({ folder }) {
  const [dependencies, program] = recipe("From Rust");
  write(folder, {
    "Cargo.toml": `[package]\nname = "notes"\nedition = "2024"\n\n${dependencies.replace("../backprop-lab", REPO)}`,
    "src/main.rs": program,
  });
  const score = run(folder, "cargo", "run", "--quiet", "--target-dir", join(CACHE, "crate-target"));
  expect(score).toMatch(/^5[89] of 60$/);
  return `Iris ${score}`;
}
