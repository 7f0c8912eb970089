// Which language this folder is, and how it writes numbers and lists.
import { Format } from "../numbers.js";

export const tag: string = "en";
export const format = new Format({ decimal: ".", group: "," });

export const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);
