// Streamlit sends this file again with every answer, so it only fetches the real code, once.

/**
 * Its route sends no expiry date, so WebKit's own cache drops it, and the others' need `force-cache`.
 * `caches` is missing on plain http. There a file's new version takes the place of its old one.
 * @param {string} folder @param {string} name
 */
async function fetchOnce(folder, name) {
  const { href } = new URL(folder + name, document.baseURI);
  const store = await window.caches?.open("svmviz").catch(() => null);
  const key = new URL(`../${name}`, href);
  let response = await store?.match(key).catch(() => null);
  if (response?.url !== href) {
    response = await fetch(href, { cache: "force-cache" });
    if (!response.ok) response = await fetch(href, { cache: "reload" });
    if (!response.ok) throw new Error(`Could not fetch ${href}`);
    store?.put(key, response.clone()).catch(() => {});
  }
  return URL.createObjectURL(await response.blob());
}

/** @param {Component} component */
export default function (component) {
  window.svmviz ??= Promise.all(
    ["main.js", "main.css"].map((name) => fetchOnce(SITE.bundle, name)),
  ).then(async ([code, styles]) =>
    (await import(code)).mount(
      styles,
      () => fetchOnce(SITE.plotly, "plotly.min.js"),
      (/** @type {string} */ name) => fetchOnce(SITE.bundle, `${name}.js`),
    ),
  );
  window.svmviz.then((hear) => hear(component));
}
