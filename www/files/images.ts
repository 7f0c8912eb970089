// A lab's pictures as files: SVG for what is drawn as SVG, and PNG for the charts.

const STYLES = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "opacity",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "text-anchor",
];

export type Picture = SVGSVGElement | HTMLCanvasElement;

export function picturesIn(root: ParentNode): Picture[] {
  return [...root.querySelectorAll<Picture>(".panel > svg, .panel canvas[aria-hidden=false]")];
}

export function pictureType(picture: Picture): string {
  return picture instanceof HTMLCanvasElement ? "png" : "svg";
}

/** The file stands alone, so it takes its styles and the lab's background with it. */
export async function pictureFile(picture: Picture): Promise<Blob> {
  const background = getComputedStyle(picture).getPropertyValue("--paper");
  if (picture instanceof HTMLCanvasElement) {
    const copy = new OffscreenCanvas(picture.width, picture.height);
    const context = copy.getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.fillStyle = background;
    context.fillRect(0, 0, copy.width, copy.height);
    context.drawImage(picture, 0, 0);
    return copy.convertToBlob();
  }
  const copy = picture.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll("*");
  picture.querySelectorAll("*").forEach((element, i) => {
    const style = getComputedStyle(element);
    for (const name of STYLES) copies[i]?.setAttribute(name, style.getPropertyValue(name));
  });
  for (const traveller of copy.querySelectorAll(".traveller")) traveller.remove();
  copy.style.background = background;
  return new Blob([new XMLSerializer().serializeToString(copy).replace(/<!--.*?-->/g, "")], { type: "image/svg+xml" });
}
