// Small parts that the views share.
import { h } from "./dom.js";
import { t, whole } from "./language.js";
import { here, toForm } from "./route.js";
import { snapshot } from "./source.js";

/** @typedef {import("./dom.js").Content} Content */
/** @typedef {{ begin: number, end: number }} Span in code points */

const EXCERPT_MARGIN = 18;

/** @param {Content} label @param {() => unknown} onclick */
export function button(label, onclick, kind = "") {
  return h("button", { type: "button", class: kind, onclick }, label);
}

/**
 * A count that opens the reports behind it. A snapshot doesn't hold them.
 * @param {number} count @param {import("./source.js").Question | null} question
 * @param {string} title
 */
export function countLink(count, question, title) {
  if (!count || !question || snapshot) return h("span", { class: "count" }, whole(count));
  const href = reportsAddress(question, title);
  return h("a", { class: "count", href, title: t("openReports") }, whole(count));
}

/** @param {import("./source.js").Question} question @param {string} title */
export function reportsAddress(question, title) {
  return here({ reports: String(toForm(question)), about: title, from: null });
}

/** @param {number} fraction */
export function bar(fraction) {
  const filled = h("span");
  filled.style.width = `${100 * fraction}%`;
  return h("span", { class: "meter", "aria-hidden": "true" }, filled);
}

/** @param {{ label: string, href: string, current: boolean }[]} items */
export function tabs(items, kind = "tabs") {
  const links = items.map(({ label, href, current }) =>
    h("a", { href, "aria-current": current && "page" }, label),
  );
  return h("nav", { class: kind }, links);
}

/**
 * @param {string} label @param {string[][]} choices each a value and its label
 * @param {string} chosen @param {(value: string) => unknown} choose
 */
export function select(label, choices, chosen, choose) {
  const options = choices.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  const menu = h("select", { "aria-label": label }, options);
  menu.addEventListener("change", () => choose(menu.value));
  return menu;
}

/** @param {Content} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export function checkbox(label, checked, set, hiddenLabel = "") {
  const box = h("input", { type: "checkbox", checked, "aria-label": hiddenLabel || null });
  box.addEventListener("change", () => set(box.checked));
  return h("label", { class: "check" }, box, label);
}

/** The Enter that confirms a conversion in an input method must not send the form. */
export function form(/** @type {() => unknown} */ submit, /** @type {Content[]} */ ...content) {
  const element = h("form", {}, content);
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229))
      event.preventDefault();
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** @param {string} label @param {string} text @param {(text: string) => unknown} search */
export function searchBox(label, text, search) {
  const box = h("input", { type: "search", value: text, placeholder: label, "aria-label": label });
  const element = form(() => search(box.value.trim()), box, h("button", {}, t("search")));
  element.className = "search";
  return element;
}

/**
 * A slice of the text with its cause and its effect marked.
 * @param {string} text @param {(Span | null)[]} spans
 */
export function marked(text, spans, begin = 0, end = Infinity) {
  const characters = [...text];
  const cuts = [begin, end, ...spans.flatMap((span) => (span ? [span.begin, span.end] : []))];
  const inside = [...new Set(cuts)].filter((cut) => cut >= begin && cut <= end);
  inside.sort((a, b) => a - b);
  return inside.slice(1).map((cut, i) => {
    const piece = characters.slice(inside[i], cut).join("");
    const side = spans.findIndex((span) => span && span.begin <= inside[i] && cut <= span.end);
    return side < 0 ? piece : h("mark", { class: side ? "effect" : "cause" }, piece);
  });
}

/** The marked words of a quote, with a little around them. @param {import("./source.js").Row} quote */
export function excerpt({ text, spans }) {
  if (!spans.length) return h("q", {}, text);
  const begin = Math.min(...spans.map((/** @type {Span} */ span) => span.begin)) - EXCERPT_MARGIN;
  const end = Math.max(...spans.map((/** @type {Span} */ span) => span.end)) + EXCERPT_MARGIN;
  return h(
    "q",
    {},
    begin > 0 && "…",
    marked(text, spans, Math.max(begin, 0), end),
    end < [...text].length && "…",
  );
}

/** @param {import("./source.js").Row[] | null} quotes */
export function quoteList(quotes) {
  const items = (quotes ?? []).map(({ text, spans, document }) =>
    h("li", {}, marked(text, spans), " ", h("cite", {}, document)),
  );
  return h("ul", { class: "quotes" }, items);
}

/**
 * @param {(string | null)[]} headings one that starts with # is over numbers
 * @param {Content} rows
 */
export function dataTable(headings, rows, kind = "") {
  const cells = headings.map((heading) => {
    if (heading == null) return h("td", { class: "aside" });
    const numeric = heading.startsWith("#");
    return h("th", { scope: "col", class: numeric && "number" }, heading.slice(Number(numeric)));
  });
  const head = h("thead", {}, h("tr", {}, cells));
  return h("div", { class: "scroller" }, h("table", { class: kind }, head, h("tbody", {}, rows)));
}

/** @param {Content[]} content */
export function numberCell(...content) {
  return h("td", { class: "number" }, content);
}

/** @param {Content[]} content */
export function nameCell(...content) {
  return h("th", { scope: "row" }, content);
}

/** @param {Content[]} content */
export function note(...content) {
  return h("p", { class: "note" }, content);
}

/** @param {Content[]} content */
export function emptyNote(...content) {
  return h("p", { class: "empty" }, content);
}

/** Says that a list is cut short, if it is. @param {number} shown @param {number} found */
export function cutNote(shown, found) {
  return shown < found && note(t("cut", shown, found));
}

/** @param {Content} title @param {Content} tools @param {Content[]} content */
export function card(title, tools, ...content) {
  return h("section", { class: "card" }, h("header", {}, h("h2", {}, title), tools), content);
}
