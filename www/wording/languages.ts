// The languages of a lab. Each is one folder and one line here. See "Adding a language" in docs/architecture.md.
export { words as en } from "./en/index.js";
export { words as zh } from "./zh/index.js";
