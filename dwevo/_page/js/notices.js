// The notices at the top of the page. Each has a source, and no source can take away another's.

import { button, element, find, refill } from "./dom.js";
import { words } from "./words.js";

/**
 * @typedef {object} Notice
 * @property {string} key Of its words.
 * @property {any[]} [values] To fill them in with.
 * @property {{key: string, accept: () => void}} [offer] A button.
 * @property {"view" | "closed" | "cause"} [until] It stays until the view changes (the default), until
 *   it is closed, or for as long as its cause, in which case it cannot be closed.
 */

/** @type {Map<string, Notice>} By source. */
const notices = new Map();

export function setNotice(/** @type {string} */ source, /** @type {Notice} */ notice) {
  const isNew = !notices.has(source);
  notices.set(source, { values: [], until: "view", ...notice });
  showNotices();
  // A notice has room of its own, so that it covers nothing, and that may be out of sight.
  if (isNew) find("alert").scrollIntoView({ block: "nearest" });
}

export function endNotice(/** @type {string} */ source) {
  if (notices.delete(source)) showNotices();
}

export function endNoticesOfTheView() {
  for (const [source, { until }] of notices) {
    if (until === "view") endNotice(source);
  }
}

function noticeView(/** @type {string} */ source, /** @type {Notice} */ { key, values, offer, until }) {
  const view = element("div", { class: "notice" }, element("p", {}, words(key, ...values)));
  if (offer) {
    // The button may outlive this notice, if the next one from its source reads the same.
    const accept = () => notices.get(source).offer.accept();
    view.append(button({ id: "notice-offer" }, accept, words(offer.key)));
  }
  if (until !== "cause") {
    const attributes = { class: "close", "data-key": source, "aria-label": words("close") };
    view.append(button(attributes, () => endNotice(source), "×"));
  }
  return view;
}

export function showNotices() {
  const viewsByKey = new Map(); // Several sources may have the same to say, which is said once.
  for (const [source, notice] of notices) {
    viewsByKey.set(words(notice.key, ...notice.values), noticeView(source, notice));
  }
  refill(find("notice"), [...viewsByKey.values()]);
  find("notice").hidden = notices.size === 0;
}
