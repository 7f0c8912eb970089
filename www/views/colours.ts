// CSS colours as numbers, for the canvas and for telling a dark host from a light one.

const known = new Map<string, number>();

/** 0xRRGGBBAA. Painting a pixel understands every syntax that the browser does. */
export function rgba(colour: string): number {
  if (!known.has(colour)) {
    const context = document
      .createElement("canvas")
      .getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    context.fillStyle = colour;
    // A colour in the usual syntax comes back as #rrggbb, and needs no pixel read, which some browsers refuse.
    const hex = /^#(\w{6})$/.exec(context.fillStyle)?.[1];
    if (!hex) context.fillRect(0, 0, 1, 1);
    known.set(
      colour,
      hex ? Number(`0x${hex}ff`) : new DataView(context.getImageData(0, 0, 1, 1).data.buffer).getUint32(0),
    );
  }
  return known.get(colour) ?? 0;
}

/** A host with light text is dark, however its theme is switched. */
export function isDarkAround(element: HTMLElement): boolean {
  const text = rgba(getComputedStyle(element.parentElement ?? element).color);
  return 0.3 * (text >>> 24) + 0.59 * ((text >>> 16) & 255) + 0.11 * ((text >>> 8) & 255) > 140;
}
