// SVG that needs no stylesheet, and PNG made from it.

import { nothing, render, type TemplateResult } from "lit";

/** Canvases much larger than this fail in some browsers. */
const MOST_PIXELS = 16_000_000;
const LONGEST_SIDE = 16_000;
const PAINT = [
  "fill",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "opacity",
  "fill-opacity",
  "stroke-opacity",
];
const TYPE = ["font-family", "font-size", "font-weight", "text-decoration", "text-anchor"];

/** Draws an `<svg>` with the styles that it would have in `host`. */
export function standalone(drawing: TemplateResult, host: HTMLElement): SVGSVGElement {
  const stage = host.appendChild(document.createElement("div"));
  stage.hidden = true;
  render(drawing, stage);
  const styled = inlineStyles(stage.firstElementChild as SVGSVGElement);
  render(nothing, stage);
  stage.remove();
  return styled;
}

/** Drawing programs and LaTeX know neither CSS variables nor the page's classes. */
function inlineStyles(drawing: SVGSVGElement): SVGSVGElement {
  for (const target of drawing.querySelectorAll(".reach, .target")) target.remove();
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const shapes = "path, rect, circle, text, tspan";
  const copies = copy.querySelectorAll(shapes);
  drawing.querySelectorAll(shapes).forEach((shape, index) => {
    const style = getComputedStyle(shape);
    for (const name of shape.tagName === "text" ? [...PAINT, ...TYPE] : PAINT)
      copies[index]?.setAttribute(name, style.getPropertyValue(name));
  });
  return copy;
}

export function svgBlob(drawing: SVGSVGElement): Blob {
  const markup = new XMLSerializer().serializeToString(drawing).replace(/<!--.*?-->/g, "");
  // A file's name may hold characters that XML cannot, even escaped.
  return new Blob([markup.replace(/[^\t\n\r -\ufffd]/g, "\ufffd")], { type: "image/svg+xml" });
}

export async function pngBlob(drawing: SVGSVGElement): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svgBlob(drawing));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const scale = Math.min(3, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
