// Placing words so that they cover neither each other nor the points.

const HEADINGS = Array.from({ length: 12 }, (_, k) => (k * Math.PI) / 6);
// Of a letter, against the size of the type.
const LETTER_WIDTH = 0.5;

export class Labels {
  /** @type {TextItem[]} */ items = [];
  /** @type {Box[]} */ #taken = [];

  /** @param {Size} room @param {number} size Of the type. @param {string} halo @param {number[][]} obstacles Pixels to keep clear. */
  constructor(room, size, halo, obstacles) {
    this.room = room;
    this.size = size;
    this.halo = halo;
    this.obstacles = obstacles;
  }

  /** Write with the middle of the left end at a pixel. @param {string} text @param {number} left @param {number} middle @param {string} fill */
  put(text, left, middle, fill, size = this.size) {
    const width = LETTER_WIDTH * size * text.length;
    this.#taken.push([left, middle - 0.55 * size, width, 1.1 * size]);
    const style = { size, fill, halo: this.halo, isBold: size === this.size };
    this.items.push({ kind: "text", text, x: left, y: middle + 0.33 * size, ...style });
  }

  /** Write in the clearest place near any anchor that is in sight. @param {string} text @param {number[][]} anchors Each is a pixel, and the angle from it that is best. @param {string} fill */
  putNear(text, anchors, fill) {
    const choices = anchors.flatMap((anchor) => this.#choices(text, anchor));
    const [best] = choices.sort((a, b) => a.cost - b.cost);
    if (best) this.put(text, best.left, best.middle, fill);
  }

  /** @param {string} text @param {number[]} anchor */
  #choices(text, [x, y, heading]) {
    const { room, size } = this;
    if (!(x > -size && x < room.width + size && y > -size && y < room.height + size)) return [];
    const [width, height] = [LETTER_WIDTH * size * text.length, 1.1 * size];
    const near = this.obstacles.filter(([a, b]) => Math.hypot(a - x, b - y) < width + 4 * size);
    return [0.3, 1, 2].flatMap((gap) =>
      HEADINGS.map((turn) => {
        const [across, down] = [Math.cos(heading + turn), Math.sin(heading + turn)];
        const reach = Math.min(width / 2 / Math.abs(across), height / 2 / Math.abs(down));
        const wantedLeft = x + across * (reach + gap * size) - width / 2;
        const wantedTop = y + down * (reach + gap * size) - height / 2;
        const left = Math.max(4, Math.min(wantedLeft, room.width - width - 4));
        const top = Math.max(2, Math.min(wantedTop, room.height - height - 2));
        /** @type {(box: Box) => boolean} */
        const meets = ([a, b, across, down]) =>
          a < left + width + 4 && left < a + across + 4 && b < top + height && top < b + down;
        const covered = near.filter(([a, b]) => meets([a - 3, b - 6, 6, 12])).length;
        const pushed = Math.hypot(left - wantedLeft, top - wantedTop) / size;
        const strayed = 1.5 * gap + pushed + 0.6 * (1 - Math.cos(turn));
        const cost = 100 * this.#taken.filter(meets).length + 3 * Math.sqrt(covered) + strayed;
        return { left, middle: top + height / 2, cost };
      }),
    );
  }
}
