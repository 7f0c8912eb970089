// Every panel, under the name that a configuration knows it by.

import type { Panel } from "../../generated/core.js";
import { contributions } from "../pictures/contributions.js";
import { curve } from "../pictures/curve.js";
import { landscape } from "../pictures/landscape.js";
import { neuron } from "../pictures/neuron.js";
import { passes } from "../pictures/passes.js";
import { hiddenSpace, plane, rival } from "../pictures/plane.js";
import { rule } from "../pictures/rule.js";
import { tangent } from "../pictures/tangent.js";
import { trainTest } from "../pictures/train-test.js";
import type { Screen } from "../screen.js";
import { activations } from "./activations.js";
import { chain } from "./chain.js";
import { code, starter } from "./code.js";
import { cost } from "./cost.js";
import { data } from "./data.js";
import { derivatives, hubs } from "./derivatives.js";
import { diagram } from "./diagram.js";
import { figures } from "./figures.js";
import { gradients, saturation } from "./health.js";
import { influence } from "./images/influence.js";
import { misread } from "./images/misread.js";
import { pad } from "./images/pad.js";
import { weights } from "./images/weights.js";
import { listing } from "./listing.js";
import { maps } from "./maps.js";
import { outputs, scatter } from "./marks.js";
import type { Drawn } from "./parts.js";
import { phases } from "./phases.js";
import { practice } from "./practice.js";
import { predictions, rows } from "./rows.js";
import { score } from "./score.js";
import { surface } from "./surface.js";

export const PANELS: Record<Panel, (screen: Screen, width: number) => Drawn> = {
  pad,
  influence,
  weights,
  misread,
  phases,
  diagram,
  chain,
  rows,
  hubs,
  derivatives,
  cost,
  listing,
  figures,
  outputs,
  scatter,
  score,
  predictions,
  saturation,
  activations,
  gradients,
  surface,
  maps,
  data,
  practice,
  starter,
  code,
  rule,
  tangent,
  landscape,
  neuron,
  curve,
  contributions,
  "train-test": trainTest,
  plane,
  "hidden-space": hiddenSpace,
  rival,
  passes,
};
