// Conditions on the reports' other columns, which apply to every view.
import { confirmDialog } from "./dialogs.js";
import { h, replaceContent } from "./dom.js";
import { t, whole } from "./language.js";
import { go, here, place } from "./route.js";
import { outline, snapshot } from "./source.js";
import { button, checkbox, cutNote, select } from "./widgets.js";

/** @typedef {import("./source.js").Field} Field */

const FEW_GROUPS = 60;
const MOST_GROUPS = 500;

export function activeFilters() {
  return snapshot?.filters ?? place.values.getAll("where");
}

/** Those with few enough values to compare. */
export function groupingFields() {
  const most = Math.max(FEW_GROUPS, Math.min(MOST_GROUPS, outline.documents / 10));
  const suits = (/** @type {Field} */ { name, distinct }) =>
    distinct > 1 && distinct <= most && name !== outline.date_column;
  return outline.fields.filter((field) => snapshot || suits(field));
}

/**
 * The filters narrowed to one group. Values of one field are alternatives, so a group of a field
 * with several answers can't be picked within another of its values; that gives null.
 * @param {string} field @param {string | null} value
 */
export function narrowedTo(field, value) {
  const condition = `${field}=${value ?? ""}`;
  const all = place.values.getAll("where");
  const others = all.filter((each) => !each.startsWith(`${field}=`));
  return others.length === all.length || all.includes(condition) ? [...others, condition] : null;
}

/** @param {Field} field @param {Set<string>} conditions */
function valueChoices(field, conditions) {
  const boxes = field.values.map(({ value, documents }) => {
    const condition = `${field.name}=${value}`;
    const text = [value, " ", h("small", {}, whole(documents))];
    return checkbox(text, conditions.has(condition), (ticked) =>
      ticked ? conditions.add(condition) : conditions.delete(condition),
    );
  });
  return [h("div", { class: "choices" }, boxes), cutNote(field.values.length, field.distinct)];
}

/**
 * Lets the reader tick a field's values, or give a range. Null if they gave up.
 * @param {string} title @param {string[]} given
 */
export async function chooseConditions(title, given, first = "") {
  const conditions = new Set(given);
  const values = h("div");
  const limits = [">=", "<="].map((sign) => ({ sign, box: h("input", { size: 10 }) }));
  let name = first || (groupingFields()[0] ?? outline.fields[0]).name;
  const show = (/** @type {string} */ chosen) => {
    name = chosen;
    const field = outline.fields.find((each) => each.name === name);
    replaceContent(values, field && valueChoices(field, conditions));
  };
  show(name);
  const names = outline.fields.map((field) => [field.name, field.name]);
  const agreed = await confirmDialog(
    title,
    t("apply"),
    h("label", { class: "field" }, t("column"), select(t("column"), names, name, show)),
    values,
    h(
      "fieldset",
      { class: "range" },
      h("legend", {}, t("range")),
      limits.map(({ box }, i) => h("label", {}, t(i ? "atMost" : "atLeast"), box)),
    ),
  );
  for (const { sign, box } of limits) {
    if (box.value.trim()) conditions.add(name + sign + box.value.trim());
  }
  return agreed ? [...conditions] : null;
}

function filterBar() {
  const filters = activeFilters();
  const change = (/** @type {string[]} */ where) => here({ where, reports: null, about: null });
  const chips = filters.map((filter) => {
    const href = change(filters.filter((each) => each !== filter));
    const remove = h("a", { href, class: "remove", "aria-label": t("remove", filter) }, "×");
    return h("span", { class: "chip" }, filter, !snapshot && remove);
  });
  const add = async () => {
    const where = await chooseConditions(t("filter"), filters);
    if (where) go(change(where));
  };
  const offered = !snapshot && outline.fields.length > 0;
  return h("div", { class: "filters" }, chips, offered && button(`＋ ${t("filter")}`, add));
}

/** @param {string} title @param {import("./dom.js").Content[]} content */
export function viewHeader(title, ...content) {
  return h("header", { class: "view" }, h("div", {}, h("h1", {}, title), filterBar()), content);
}
