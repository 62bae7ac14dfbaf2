// How much of the plane a plot of a given size shows.

/** The data's units in a pixel, across and up. @param {Py.View} view @param {Size} size @param {boolean} isLine @returns {Pair} */
export function pixelUnits({ reach, aspect }, { width, height }, isLine) {
  const across = (2 * reach[0]) / width;
  const unit = isLine ? across : Math.max(across, (2 * reach[1]) / (height * aspect));
  return [unit, unit * aspect];
}

/** @param {Py.View} view @param {Size} size @param {boolean} isLine @returns {Py.Window} */
export function windowOf(view, size, isLine) {
  const [x, y] = view.centre;
  const [unitX, unitY] = pixelUnits(view, size, isLine);
  const [across, up] = [(size.width / 2) * unitX, (size.height / 2) * unitY];
  return isLine ? [x - across, x + across, 0, 1] : [x - across, x + across, y - up, y + up];
}
