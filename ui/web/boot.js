/** The component's entry. Streamlit calls it again on a rerun; the page is built once, from modules. */

/** @type {WeakMap<ShadowRoot, AbortController>} */
const mounted = new WeakMap();

/**
 * @param {{parentElement: ShadowRoot, data: string, setTriggerValue: (name: string, value: string) => void}} component
 * @returns {() => void} what Streamlit calls on unmount
 */
export default function boot({ parentElement: root, data: name, setTriggerValue }) {
  if (!mounted.has(root)) {
    const life = new AbortController();
    mounted.set(root, life);
    const base = new URL(location.pathname.replace(/(play\/?)?$/, ""), location.origin);
    Promise.all([import(`${base}web/shared/shell.js`), import(`${base}web/${name}/page.js`)]).then(
      ([{ Shell }, { mount }]) => {
        if (life.signal.aborted) return;
        mount(new Shell(root, name, life.signal, (/** @type {string} */ page) => setTriggerValue("page", page)));
        root.host.toggleAttribute("data-ready", true);
      },
      () => root.replaceChildren("Patchlens could not load. Check that its server is running, then reload this page."),
    );
  }
  return () => {
    mounted.get(root)?.abort();
    mounted.delete(root);
  };
}
