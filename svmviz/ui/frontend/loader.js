// Streamlit sends this file again with every reply, so it only fetches the real code.
/* global SITE */
/** @param {Component} component */
export default function (component) {
  const main = new URL(`${SITE.code}main.js`, location.href).href;
  import(main).then((module) => module.mount(component, SITE));
}
