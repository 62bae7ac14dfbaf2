// Vector PDF from SVG. This is a bundle of its own, fetched when it is first needed.

/*! It holds jsPDF and svg2pdf.js, under the MIT License, and Source Sans 3, © Adobe, with Reserved
 * Font Name "Source", under the SIL Open Font License 1.1. */

import { jsPDF } from "jspdf";
import regular from "source-sans/TTF/SourceSans3-Regular.ttf";
import semibold from "source-sans/TTF/SourceSans3-Semibold.ttf";
import { svg2pdf } from "svg2pdf.js";
import { h, svg } from "../../dom.js";

// The app's own typeface, under the name by which the browser measures it.
const FAMILY = "Source Sans";
const POINTS_A_PIXEL = 0.75;
const LETTERING_SCALE = 8;

/** @param {SVGElement} image @param {Size} size @param {string} title */
export async function pdfOf(image, size, title) {
  const [width, height] = [POINTS_A_PIXEL * size.width, POINTS_A_PIXEL * size.height];
  const pdf = new jsPDF({
    unit: "pt",
    format: [width, height],
    orientation: width > height ? "landscape" : "portrait",
    compress: true,
    putOnlyUsedFonts: true,
    floatPrecision: 4,
  });
  pdf.setProperties({ title, creator: "svmviz" });
  for (const [weight, font] of Object.entries({ 400: regular, 600: semibold })) {
    pdf.addFileToVFS(`${weight}.ttf`, font);
    pdf.addFont(`${weight}.ttf`, FAMILY, "normal", Number(weight));
  }
  const { metadata } = pdf.setFont(FAMILY).getFont();
  setType(image, (letter) => metadata.characterToGlyph(letter.codePointAt(0)) > 0);
  await svg2pdf(image, pdf, { width, height });
  return pdf.output("blob");
}

/** Set each text in the embedded font or, if that lacks a letter, as the browser draws it. @param {SVGElement} image @param {(letter: string) => boolean} isInFont */
function setType(image, isInFont) {
  const texts = [...image.querySelectorAll("text")];
  const foreign = texts.filter((text) => ![...(text.textContent ?? "")].every(isInFont));
  for (const text of texts)
    text.style.fontFamily = `"${FAMILY}", ${text.style.fontFamily || "sans-serif"}`;
  if (!foreign.length) return;
  // Only text that is in the document has measures.
  const holder = h("div", { style: "position: fixed; visibility: hidden" }, image);
  document.body.append(holder);
  const pictures = foreign.map(lettering);
  holder.remove();
  foreign.forEach((text, k) => text.replaceWith(pictures[k]));
}

/** A text as a picture, fine enough to print. @param {SVGTextElement} text */
function lettering(text) {
  const { fill, stroke, strokeWidth, fontWeight, fontSize, fontFamily } = getComputedStyle(text);
  const [bounds, pad] = [text.getBBox(), 4];
  const [x, y] = [bounds.x - pad, bounds.y - pad];
  const [width, height] = [bounds.width, bounds.height].map((side) => Math.ceil(side + 2 * pad));
  const canvas = h("canvas", { width: LETTERING_SCALE * width, height: LETTERING_SCALE * height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(LETTERING_SCALE, LETTERING_SCALE);
  Object.assign(context, {
    font: `${fontWeight} ${fontSize} ${fontFamily}`,
    fillStyle: fill,
    strokeStyle: stroke,
    lineWidth: Number.parseFloat(strokeWidth),
    lineJoin: "round",
  });
  const baseline = (text.y.baseVal.length ? text.y.baseVal[0].value : 0) - y;
  context[stroke === "none" ? "fillText" : "strokeText"](
    text.textContent ?? "",
    pad,
    baseline,
    bounds.width,
  );
  const transform = text.getAttribute("transform");
  return svg("image", { x, y, width, height, transform, href: canvas.toDataURL() });
}
