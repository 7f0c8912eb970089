// The panels by name. The type check refuses a name of the core's that `all.ts` lacks.
import type { Panel } from "../../generated/core.js";
import type { Screen } from "../screen.js";
import * as all from "./all.js";
import type { Drawn } from "./parts.js";

export const PANELS: Record<Panel, (screen: Screen, width: number) => Drawn> = all;
