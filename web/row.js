// An opened row: its wordings, its own causes, its countermeasures, its breakdown and its trend.
import { askName, failure } from "./dialogs.js";
import { h } from "./dom.js";
import { correct, Ticks } from "./edits.js";
import { t, termOr } from "./language.js";
import { hasMeasures, measuresView } from "./measures.js";
import { here, place } from "./route.js";
import { rowKind } from "./rows.js";
import { canAsk, snapshot } from "./source.js";
import { breakdownFields, breakdownView, trendSteps, trendView } from "./spread.js";
import { treeQuestion, treeView } from "./tree.js";
import { button, countLink, cutNote, note, quoteList, tabs } from "./widgets.js";

/** @typedef {import("./source.js").Row} Row */
/** @typedef {{ subject: import("./rows.js").Subject, scope: string, names: string[] }} Sheet */
/** @typedef {{ subject: import("./rows.js").Subject, name: string, row: Row, sheet: Sheet }} Opened */

const LISTED_WORDINGS = 200;

/** @param {Sheet} sheet @param {string[]} item */
export async function mergeRows({ scope, names }, item) {
  const renames = item.length === 1;
  const largest = names.find((name) => item.includes(name)) ?? item[0];
  const title = renames ? t("renameTitle") : t("mergeTitle", item.length);
  const name = await askName(title, t(renames ? "renameDo" : "mergeDo"), largest, names);
  if (name == null) return;
  const message = renames ? t("renamed", name) : t("merged", item.length, name);
  const follows = item.includes(place.values.get("open") ?? "");
  await correct({ kind: "merge", scope, name, item }, message, follows ? here({ open: name }) : "");
}

/** @param {Sheet} sheet @param {string[]} item */
export function dropRows({ scope }, item) {
  return correct({ kind: "drop", scope, item }, t("dropped", item.length), here({ open: null }));
}

/** @param {Opened} opened */
function wordingsView({ subject, name, row, sheet }) {
  const split = async (/** @type {string[]} */ item) => {
    const given = await askName(t("splitTitle", item.length), t("splitDo"), item[0], sheet.names);
    const edit = { kind: "split", scope: sheet.scope, name: given ?? "", item };
    if (given != null) await correct(edit, t("splitDone", given));
  };
  const ticks = new Ticks(`${sheet.scope} ${name} wordings`, (items) =>
    button(t("split"), () => split(items), "primary"),
  );
  const items = row.wordings.slice(0, LISTED_WORDINGS).map((/** @type {Row} */ wording) => {
    const text = wording.text || t("movedByHand");
    const fixed = snapshot || !wording.text;
    const count = countLink(wording.documents, { ...subject, wording: wording.text ?? "" }, text);
    return h("li", {}, fixed ? text : ticks.box(text, text), count);
  });
  const mentions = countLink(row.mentions, { ...subject, mentions: 1 }, name);
  return [
    h("ul", { class: "wordings" }, items),
    cutNote(items.length, row.wordings.length),
    note(t("mentionsNote"), " ", mentions),
    ticks.bar,
  ];
}

/** @param {Opened} opened */
async function deeperView({ subject, name, row }) {
  const href = here({ under: subject.row, open: null, detail: null, top: null });
  const link = h("p", {}, h("a", { href }, t("openAsTable")));
  return [await treeView(subject, name, row.documents), !snapshot && link];
}

/** @type {Record<string, { has: (opened: Opened) => unknown, draw: (opened: Opened) => any }>} */
const DETAILS = {
  quotes: {
    has: ({ row }) => snapshot && row.evidence?.length,
    draw: ({ row }) => [quoteList(row.evidence), cutNote(row.evidence.length, row.documents)],
  },
  wordings: { has: () => true, draw: wordingsView },
  deeper: {
    has: ({ subject }) => /cause|effect/.test(rowKind(subject)) && canAsk(treeQuestion(subject)),
    draw: deeperView,
  },
  measures: {
    has: ({ subject }) => hasMeasures(subject),
    draw: ({ subject, name }) => measuresView(subject, name),
  },
  by: {
    has: ({ subject }) => breakdownFields(subject).length,
    draw: ({ subject, name }) => breakdownView(subject, name),
  },
  trend: {
    has: ({ subject }) => trendSteps(subject).length,
    draw: ({ subject, name }) => trendView(subject, name),
  },
};

/** @param {Sheet} sheet @param {Row} row @param {string} name */
export async function rowDetail(sheet, row, name) {
  const subject = { ...sheet.subject, row: [...(sheet.subject.row ?? []), name] };
  const opened = { subject, name, row, sheet };
  const offered = Object.keys(DETAILS).filter((detail) => DETAILS[detail].has(opened));
  const shown = offered.find((detail) => detail === place.values.get("detail")) ?? offered[0];
  const links = offered.map((detail) => ({
    label: termOr(detail === "deeper" ? `deeper.${subject.topic}` : `tab.${detail}`),
    href: here({ detail }),
    current: detail === shown,
  }));
  const actions = h(
    "div",
    { class: "tools" },
    button(t("rename"), () => mergeRows(sheet, [name])),
    button(t("drop"), () => dropRows(sheet, [name])),
  );
  const content = await Promise.resolve(DETAILS[shown].draw(opened)).catch(failure);
  const header = h("header", {}, tabs(links, "tabs small"), !snapshot && actions);
  return h("div", { class: "detail" }, header, content);
}
