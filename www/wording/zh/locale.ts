// Which language this folder is, and how it writes numbers.
import { Format } from "../numbers.js";

export const tag: string = "zh";
export const format = new Format({ decimal: ".", group: "," });
