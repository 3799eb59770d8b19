// Makes elements. A string only ever becomes text, never markup.

/** @typedef {Node | string | number | null | undefined | false | Contents} Content */
/** @typedef {{ length: number, [index: number]: Content }} Contents */
/** @typedef {Record<string, unknown>} Attributes */

/**
 * An attribute that starts with "on" is a listener, and one that is false or missing is left out.
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Content[]} content
 */
function fill(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {any} */ (value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  append(element, content);
  return element;
}

/** @param {Element} element @param {Content} content */
function append(element, content) {
  if (Array.isArray(content)) for (const item of content) append(element, item);
  else if (content instanceof Node) element.append(content);
  else if (content || content === 0) element.append(String(content));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {Content[]} content
 */
export function h(tag, attributes = {}, ...content) {
  return fill(document.createElement(tag), attributes, content);
}

/** @param {string} tag @param {Attributes} attributes @param {Content[]} content */
export function svg(tag, attributes, ...content) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/** @param {Element} element @param {Content[]} content */
export function replaceContent(element, ...content) {
  element.replaceChildren();
  append(element, content);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** A sandboxed frame, as in a notebook, has no storage. @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`jitai.${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`jitai.${name}`, value);
  } catch {}
}
