// Every panel, under the name that a configuration knows it by.
import type { nothing, TemplateResult } from "lit-html";
import type { Panel } from "../../generated/core.js";
import type { Scene } from "../screen.js";
import { activations } from "./activations.js";
import { chain } from "./chain.js";
import { cost, listing } from "./cost.js";
import { data } from "./data.js";
import { derivatives, hubs } from "./derivatives.js";
import { diagram } from "./diagram.js";
import { figures } from "./figures.js";
import { gradients, saturation } from "./health.js";
import { outputs, scatter } from "./marks.js";
import { phases } from "./phases.js";
import { practice } from "./practice.js";
import { predictions, rows } from "./rows.js";
import { score } from "./score.js";
import { maps, surface } from "./surface.js";

/** A panel that has nothing to say about this network or data draws `nothing`. */
export type Drawn = TemplateResult | typeof nothing;

export const PANELS: Record<Panel, (scene: Scene, width: number) => Drawn> = {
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
};
