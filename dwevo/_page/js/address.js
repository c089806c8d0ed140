// The address: a view's name, what it is set to, and how far down it the reader was.

/** "#duel?first=…" gives "duel" and its settings. */
export function currentAddress() {
  const [view, query] = location.hash.slice(1).split(/\?(.*)/);
  return { view, settings: new URLSearchParams(query) };
}

/** @param {Record<string, string>} settings Those that are empty are left out. */
export function keepInAddress(settings) {
  const filled = Object.entries(settings).filter(([, value]) => value);
  const query = String(new URLSearchParams(filled));
  const { view } = currentAddress();
  history.replaceState(history.state, "", query ? `#${view}?${query}` : `#${view}`);
}

/** Unlike a change to `location`, this has drawn the view by the time that it returns. */
export function goTo(/** @type {string} */ view) {
  if (currentAddress().view !== view) history.pushState(null, "", `#${view}`);
  dispatchEvent(new Event("hashchange"));
}

export const keptPlace = () => history.state?.place ?? 0;
const keepPlace = () => history.replaceState({ place: scrollY }, "");

// A browser would restore the place before the view is drawn, while the page is still too short.
history.scrollRestoration = "manual";
addEventListener("click", ({ target }) => {
  if (/** @type {Element} */ (target).closest("a")) keepPlace();
});
addEventListener("beforeunload", keepPlace);
