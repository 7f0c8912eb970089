// What the readers of both languages share.
import { readdirSync } from "node:fs";

export interface Import {
  line: number;
  /** As the source names it. */
  name: string;
  /** The path of the file or module that it leads to, or null if that is in no layer. */
  target: string | null;
}

/** Sorted paths, with forward slashes. */
export function filesIn(folder: string, ending: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(ending))
    .map((path) => `${folder}/${path.replaceAll("\\", "/")}`)
    .sort();
}
