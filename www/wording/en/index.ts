// English. Its shape is the type that every other language must fill.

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

export const words = {
  tag,
  format,
  title: "Backpropagation, one step at a time",
  noScript: `This lab needs JavaScript, and ${BROWSERS}. In an iframe with a sandbox, add allow-scripts.`,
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
