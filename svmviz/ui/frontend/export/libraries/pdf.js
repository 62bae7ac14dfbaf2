// The same items as vector PDF. This is a bundle of its own, fetched when it is first needed.

/*! It holds jsPDF and svg2pdf.js, under the MIT License, and Source Sans 3, © Adobe, with Reserved
 * Font Name "Source", under the SIL Open Font License 1.1. */

import { GState, jsPDF } from "jspdf";
import regular from "source-sans/TTF/SourceSans3-Regular.ttf";
import semibold from "source-sans/TTF/SourceSans3-Semibold.ttf";
import { svg2pdf } from "svg2pdf.js";
import { h, svg } from "../../dom.js";
import { HALO_WIDTH, painted, textWidth } from "../../draw/canvas.js";
import { rectangle, trace } from "../../draw/shapes.js";

// The app's own typeface, under the name by which the browser measures it.
const FAMILY = "Source Sans";
const POINTS_A_PIXEL = 0.75;
const LETTERING_SCALE = 8;
// PDF has no exponents, and its readers have 32 bits.
const FARTHEST = 2e9;
// Of a radius: how far along its tangent a Bézier curve aims, to draw a quarter of a circle.
const QUARTER = 0.5523;

/** @typedef {{alpha: number, at: Pair, zoom: number}} Context What the enclosing groups add up to. */

/** @param {import("../slide.js").Drawing} drawing @param {string} title */
export async function pdfOf(drawing, title) {
  const [width, height] = [POINTS_A_PIXEL * drawing.width, POINTS_A_PIXEL * drawing.height];
  const pdf = new jsPDF({
    unit: "pt",
    format: [width, height],
    orientation: width > height ? "landscape" : "portrait",
    compress: true,
    putOnlyUsedFonts: true,
    floatPrecision: 3,
  });
  pdf.setProperties({ title, creator: "svmviz" });
  for (const [style, font] of Object.entries({ normal: regular, bold: semibold })) {
    pdf.addFileToVFS(`${style}.ttf`, font);
    pdf.addFont(`${style}.ttf`, FAMILY, style);
  }
  const page = new PageWriter(pdf);
  pdf.advancedAPI(() => {
    pdf.setLineJoin("round");
    const whole = { items: drawing.items, at: /** @type {Pair} */ ([0, 0]), zoom: POINTS_A_PIXEL };
    page.draw([{ kind: "group", ...whole }], { alpha: 1, at: [0, 0], zoom: 1 });
  });
  for (const { vector, ...place } of page.images) await svg2pdf(plainlySet(vector), pdf, place);
  return pdf.output("blob");
}

class PageWriter {
  /** They are drawn last, by a library that starts from the page's own coordinates. @type {(Size & {vector: Element, x: number, y: number})[]} */
  images = [];
  #pdf;

  /** @param {jsPDF} pdf */
  constructor(pdf) {
    this.#pdf = pdf;
  }

  /** @param {Item[]} items @param {Context} context */
  draw(items, context) {
    for (const item of items) {
      if (item.kind === "group") this.#group(item, context);
      else if (item.kind === "text") this.#write(item, context.alpha);
      else if (item.kind === "image") {
        const [x, y] = onPage([item.box[0], item.box[1]], context);
        const [width, height] = [context.zoom * item.box[2], context.zoom * item.box[3]];
        this.images.push({ vector: item.vector, x, y, width, height });
      } else if (item.fill || item.stroke) this.#outline(item, context.alpha);
    }
  }

  /** @param {GroupItem} item @param {Context} context */
  #group({ items, at = [0, 0], zoom = 1, alpha = 1, clip, mask }, context) {
    const pdf = this.#pdf.saveGraphicsState();
    pdf.setCurrentTransformationMatrix(pdf.Matrix(zoom, 0, 0, zoom, ...at));
    const points = mask ?? (clip && rectangle(clip));
    const hasRoom = !points || this.#trace({ kind: "path", points });
    if (points && hasRoom) pdf.clip("evenodd").discardPath();
    const inner = {
      alpha: context.alpha * alpha,
      at: onPage(at, context),
      zoom: context.zoom * zoom,
    };
    if (hasRoom) this.draw(items, inner);
    pdf.restoreGraphicsState();
  }

  /** @param {Item & {kind: "path" | "marks"}} item @param {number} alpha */
  #outline(item, alpha) {
    const pdf = this.#pdf;
    const { fill, stroke, points } = item;
    this.#fade(alpha * (item.alpha ?? 1));
    if (fill) pdf.setFillColor(fill);
    if (stroke) this.#ink(stroke, item.width ?? 1, item.dash);
    const stride = item.kind === "marks" ? 2 : points.length;
    for (let start = 0; start < points.length; start += stride) {
      if (!this.#trace(item, start, start + stride)) continue;
      if (fill && stroke) pdf.fillStrokeEvenOdd();
      else if (fill) pdf.fillEvenOdd();
      else pdf.stroke();
    }
  }

  /** Returns whether there was anything to trace. @param {Item & {kind: "path" | "marks"}} item @param {number} [start] @param {number} [stop] */
  #trace(item, start, stop) {
    const pdf = this.#pdf;
    const near = (/** @type {number} */ at) => Math.max(-FARTHEST, Math.min(at || 0, FARTHEST));
    let hasBegun = false;
    /** @type {Parameters<typeof trace>[0]} */
    const pen = {
      moveTo: (x, y) => (hasBegun = Boolean(pdf.moveTo(near(x), near(y)))),
      lineTo: (x, y) => pdf.lineTo(near(x), near(y)),
      closePath: () => pdf.close(),
      arc(across, down, radius) {
        const [x, y] = [near(across), near(down)];
        let [u, v] = [radius, 0];
        for (let quarter = 0; quarter < 4; quarter++, [u, v] = [-v, u]) {
          const [a, b] = [QUARTER * u, QUARTER * v];
          pdf.curveTo(x + u - b, y + v + a, x - v + a, y + u + b, x - v, y + u);
        }
      },
    };
    trace(pen, item, start, stop);
    return hasBegun;
  }

  /** @param {TextItem} item @param {number} alpha */
  #write(item, alpha) {
    const { size, isBold, halo, x, y } = item;
    const text = item.text.replace(/\s/g, " ").normalize();
    if (!text.trim() || !(Math.hypot(x, y) < FARTHEST)) return;
    const pdf = this.#pdf.setFont(FAMILY, isBold ? "bold" : "normal").setFontSize(size);
    const { metadata } = pdf.getFont();
    const isInFont = [...text].every((letter) => metadata.characterToGlyph(letter.codePointAt(0)));
    const width = isInFont
      ? size * pdf.getStringUnitWidth(text, { doKerning: false })
      : textWidth(text, size, isBold);
    const left = x - width * { left: 0, center: 0.5, right: 1 }[item.align ?? "left"];
    this.#fade(alpha);
    if (!isInFont) return this.#letter({ ...item, x: left, align: "left" }, width);
    if (halo) this.#ink(halo, HALO_WIDTH).text(text, left, y, { renderingMode: "stroke" });
    pdf.setTextColor(item.fill).text(text, left, y, { renderingMode: "fill" });
  }

  /** A text that the font lacks, as the browser draws it, fine enough to print. @param {TextItem} item @param {number} length */
  #letter(item, length) {
    const [x, y] = [HALO_WIDTH, 1.25 * item.size];
    const [width, height] = [Math.ceil(length + 2 * x), Math.ceil(1.75 * item.size)];
    const { canvas } = painted({ width, height, items: [{ ...item, x, y }] }, LETTERING_SCALE);
    this.#pdf.addImage(canvas, "PNG", item.x - x, item.y - y, width, height, undefined, "FAST");
  }

  /** @param {string} colour @param {number} width @param {number[]} dash */
  #ink(colour, width, dash = []) {
    return this.#pdf.setDrawColor(colour).setLineWidth(width).setLineDashPattern(dash, 0);
  }

  /** Rounded, since each opacity is an object in the file. @param {number} alpha */
  #fade(alpha) {
    const opacity = +alpha.toFixed(2);
    this.#pdf.setGState(new GState({ opacity, "stroke-opacity": opacity }));
  }
}

/** @param {Pair} place @param {Context} context @returns {Pair} */
function onPage([x, y], { at, zoom }) {
  return [at[0] + zoom * x, at[1] + zoom * y];
}

/** A copy in which each run of text, such as an exponent, has a place and a size of its own. @param {Element} vector */
function plainlySet(vector) {
  const copy = /** @type {SVGElement} */ (vector.cloneNode(true));
  // Only text that is in the document has measures.
  const holder = document.body.appendChild(h("div", { style: "position: fixed" }, copy));
  for (const text of copy.querySelectorAll("text:has(tspan)")) {
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
    const runs = [];
    for (let count = 0; walker.nextNode(); count += walker.currentNode.textContent?.length ?? 0) {
      const { textContent, parentElement } = walker.currentNode;
      // Plotly pads its runs with spaces of no width.
      const words = textContent?.replaceAll("\u200b", "");
      if (!words) continue;
      const { x, y } = /** @type {SVGTextElement} */ (text).getStartPositionOfChar(count);
      const { fill, fontSize } = getComputedStyle(parentElement ?? text);
      runs.push(svg("text", { x, y, fill, "font-size": fontSize, "font-family": FAMILY }, words));
    }
    text.replaceWith(svg("g", { transform: text.getAttribute("transform") }, ...runs));
  }
  holder.remove();
  return copy;
}
