// A canvas that is painted once it is in the page, where it can be asked for its colours.
import { html, type TemplateResult } from "lit";

/** A custom property of styles/theme.css, by its name without the dashes. */
export type Colours = (name: string) => string;

/** The context is cleared, and scaled to CSS pixels by `scale`. */
type Paint = (context: CanvasRenderingContext2D, colour: Colours, scale: number) => void;

interface Size {
  width: number;
  height: number;
  /** Canvas pixels for each CSS pixel, if not the screen's own. */
  scale?: number;
  /** If the picture is of this alone, it is not painted again while this, its size and the theme are the same. */
  source?: object;
}

type Canvas = HTMLCanvasElement & { job?: [Size, Paint]; paintedFrom?: unknown[] };

/** With no label it is decoration, laid over what follows it. */
export function canvas(size: Size, label: string, paint: Paint): TemplateResult {
  return html`<canvas role="img" aria-label=${label} aria-hidden=${!label} .job=${[size, paint]}
    .style=${`width: ${size.width}px; height: ${size.height}px`}></canvas>`;
}

export function paintCanvases(root: ParentNode): void {
  for (const canvas of root.querySelectorAll<Canvas>("canvas")) {
    if (!canvas.job) continue;
    const [{ width, height, source, scale = Math.ceil(devicePixelRatio) }, paint] = canvas.job;
    const style = getComputedStyle(canvas);
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    const inputs = [source, width, height, scale, style.color];
    canvas.job = undefined;
    if (source && inputs.every((input, place) => input === canvas.paintedFrom?.[place])) continue;
    canvas.paintedFrom = inputs;
    if (canvas.width !== width * scale) canvas.width = width * scale;
    if (canvas.height !== height * scale) canvas.height = height * scale;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, width, height);
    Object.assign(context, { lineJoin: "round", textBaseline: "middle", font: `11px ${style.fontFamily}` });
    context.save();
    paint(context, (name) => style.getPropertyValue(`--${name}`).trim(), scale);
    context.restore();
  }
}

/** Where a pointer is on an element, from 0 to 1 across and down. It holds in a scaled slide. */
export function shareOf(event: MouseEvent, element: Element): { across: number; down: number } {
  const box = element.getBoundingClientRect();
  return { across: (event.clientX - box.left) / box.width, down: (event.clientY - box.top) / box.height };
}
