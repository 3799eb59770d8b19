// The reader's place, which is all in the address: #/causes?event=墜落&where=業種=建設.

/** @typedef {Record<string, string | number | string[] | null | undefined>} Values */

/** What follows the reader from view to view. */
const LASTING = ["base", "where"];

export const place = { view: "", values: new URLSearchParams() };

export function readPlace() {
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  place.view = view;
  place.values = new URLSearchParams(query);
}

/** Sets each value; a missing one is taken out. @param {Values} values */
export function toForm(values, form = new URLSearchParams()) {
  for (const [name, value] of Object.entries(values)) {
    form.delete(name);
    for (const item of [value ?? []].flat()) form.append(name, String(item));
  }
  return form;
}

/** @param {string} text @returns {Record<string, string[]>} */
export function fromForm(text) {
  const form = new URLSearchParams(text);
  return Object.fromEntries([...form.keys()].map((name) => [name, form.getAll(name)]));
}

/** The address of this view with some changes. @param {Values} changes */
export function here(changes) {
  return `#/${place.view}?${toForm(changes, new URLSearchParams(place.values))}`;
}

/** The address of another view. @param {string} view @param {Values} values */
export function there(view, values = {}) {
  const lasting = Object.fromEntries(LASTING.map((name) => [name, place.values.getAll(name)]));
  return `#/${view}?${toForm({ ...lasting, ...values })}`;
}

/** @param {string} address */
export function go(address) {
  location.hash = address;
}

/** Goes there without a step for Back. @param {string} address */
export function settle(address) {
  history.replaceState(history.state, "", address);
  readPlace();
}

/** Draws the same place again. */
export function redraw() {
  dispatchEvent(new Event("redraw"));
}
