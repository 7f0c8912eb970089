// Simplified Chinese.
import type { words as english } from "../en/index.js";
import { assignment } from "./assignment.js";
import { code } from "./code.js";
import { controls } from "./controls.js";
import { diagnosis } from "./diagnosis.js";
import { BROWSERS, errors } from "./errors.js";
import { form } from "./form.js";
import { graph } from "./graph.js";
import { images } from "./images.js";
import { format, tag } from "./locale.js";
import { network } from "./network.js";
import { pictures } from "./pictures.js";
import { practice } from "./practice.js";
import { present } from "./present.js";
import { results } from "./results.js";
import { share } from "./share.js";
import { table } from "./table.js";
import { update } from "./update.js";

export const words: typeof english = {
  tag,
  format,
  title: "一步一步看反向传播",
  noScript: `本实验需要 JavaScript，以及 ${BROWSERS}。若 iframe 带有 sandbox，请加上 allow-scripts。`,
  errors,
  present,
  form,
  images,
  ...controls,
  ...network,
  ...update,
  ...results,
  ...pictures,
  ...practice,
  ...assignment,
  ...diagnosis,
  ...graph,
  ...code,
  ...share,
  ...table,
};
