// Streamlit sends this file again with every answer, so it only fetches the real code, once.

/** Its route sends no expiry date, so only `force-cache` spares a second download. @param {string} path */
async function fetchOnce(path) {
  const kept = await fetch(path, { cache: "force-cache" });
  const response = kept.ok ? kept : await fetch(path, { cache: "reload" });
  if (!response.ok) throw new Error(`Could not fetch ${path}`);
  return URL.createObjectURL(await response.blob());
}

/** @param {Component} component */
export default function (component) {
  window.svmviz ??= Promise.all(
    ["main.js", "main.css"].map((name) => fetchOnce(SITE.bundle + name)),
  ).then(async ([code, styles]) =>
    (await import(code)).mount(
      styles,
      () => fetchOnce(`${SITE.plotly}plotly.min.js`),
      (/** @type {string} */ name) => fetchOnce(`${SITE.bundle}${name}.js`),
    ),
  );
  window.svmviz.then((hear) => hear(component));
}
