// What the pictures of a screen are drawn from. `held` is the window that a drag keeps still.
import type {
  Contributions,
  Fit,
  Ground,
  HiddenSpace,
  Landscape,
  Neuron,
  Nudging,
  Plane,
  PlaneWindow,
  Run,
  Shown,
  Tangent,
} from "../generated/core.js";

/** Asks only the first time that it meets a name. */
type Once = <T>(name: string, find: () => T) => T;

export class Pictures {
  constructor(
    private readonly shown: Shown,
    private readonly run: Run,
    private readonly once: Once,
  ) {}

  tangent(held?: PlaneWindow): Tangent {
    return this.once(`tangent ${!!held}`, () => this.shown.tangent(held));
  }

  landscape(held?: PlaneWindow): Landscape | null {
    return this.once(`landscape ${!!held}`, () => this.shown.landscape(this.run, held));
  }

  ground(window: PlaneWindow, isHurried: boolean): Ground | null {
    return this.shown.ground(window, isHurried);
  }

  /** The run so far, if it has just two parameters. */
  path(): [number, number][] {
    return this.run.path();
  }

  /** The size of each layer's gradient at update 0. */
  startingGradients(): number[] {
    return this.once("starting gradients", () => this.run.startingGradients());
  }

  neuron(held?: PlaneWindow): Neuron | null {
    return this.once(`neuron ${!!held}`, () => this.shown.neuron(held));
  }

  fit(held?: PlaneWindow): Fit | null {
    return this.once(`fit ${!!held}`, () => this.shown.fit(held));
  }

  contributions(): Contributions | null {
    return this.once("contributions", () => this.shown.contributions());
  }

  plane(size: number): Plane | null {
    return this.once(`plane ${size}`, () => this.shown.plane(size));
  }

  /** Throws if the rival's layers do not suit the data. */
  rival(size: number): Plane | null {
    return this.once(`rival ${size}`, () => this.shown.rival(size));
  }

  hiddenSpace(): HiddenSpace | null {
    return this.once("hidden space", () => this.shown.hiddenSpace());
  }

  nudging(): Nudging {
    return this.once("nudging", () => this.shown.nudging());
  }
}
