import { pathToFileURL } from "node:url";
import { consume } from "../support/consumer.js";
import { REPO } from "../support/files.js";

/** npm clones the last commit and builds it with the `prepare` script. */
export default function (check) {
  return consume(`git+${pathToFileURL(REPO)}`, "git", check);
}
