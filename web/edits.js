// Corrections: each is saved to the base's codebook at once, and can be undone.
import { attempt, toast } from "./dialogs.js";
import { h, replaceContent } from "./dom.js";
import { t, termOr } from "./language.js";
import { go, redraw } from "./route.js";
import { call, outline, send } from "./source.js";
import { download } from "./takeout.js";
import { button, card, checkbox, dataTable, emptyNote, nameCell, note } from "./widgets.js";

/** @typedef {import("./source.js").CodebookLine} CodebookLine */
/** @typedef {{ kind: string, scope: string, name?: string, item: string[] }} Edit */

/** What this tab has done, so that it never undoes another's. @type {CodebookLine[]} */
const ownEdits = [];

/** @param {CodebookLine} edit */
function undoLine({ line, text }) {
  return attempt(async () => {
    await call("undo", { line, text });
    toast(t("undone"));
  }).then(redraw);
}

export function canUndo() {
  return ownEdits.length > 0;
}

export function undoLast() {
  const edit = ownEdits.pop();
  return edit && undoLine(edit);
}

/** @param {Edit} edit @param {string} message @param {string} [address] where to go after it */
export function correct(edit, message, address) {
  return attempt(async () => {
    ownEdits.push((await call("edit", edit)).edits[0]);
    toast(message, button(t("undo"), undoLast));
    if (address && address !== location.hash) go(address);
    else redraw();
  });
}

/** By a list's name, what is ticked in it. It outlasts paging, but no change of the base. */
let tickedItems = { revision: 0, lists: /** @type {Map<string, Set<string>>} */ (new Map()) };

/** Things that the reader has ticked, and a bar of what can be done with them. */
export class Ticks {
  bar = h("div", { class: "actions", hidden: true });

  /** @param {string} list @param {(items: string[]) => import("./dom.js").Content} actions */
  constructor(list, actions) {
    if (tickedItems.revision !== outline.revision)
      tickedItems = { revision: outline.revision, lists: new Map() };
    this.actions = actions;
    this.items = tickedItems.lists.get(list) ?? new Set();
    tickedItems.lists.set(list, this.items);
    this.show();
  }

  /** @param {string} item @param {import("./dom.js").Content} label */
  box(item, label) {
    const set = (/** @type {boolean} */ ticked) => {
      this.items[ticked ? "add" : "delete"](item);
      this.show();
    };
    return checkbox(label, this.items.has(item), set, label ? "" : item);
  }

  show() {
    const clear = button(t("untick"), () => {
      this.items.clear();
      redraw();
    });
    this.bar.hidden = !this.items.size;
    const count = h("strong", {}, t("ticked", this.items.size));
    replaceContent(this.bar, this.items.size > 0 && [count, this.actions([...this.items]), clear]);
  }
}

/** @param {CodebookLine} line */
function historyRow(line) {
  const [, verb = "merge", rest] =
    /^(?:(split|drop|move|same|ignore|apart) )?(.*)$/s.exec(line.text) ?? [];
  const [, kind = "", subject = ""] = /^\[(\w+) ?(.*)\]/.exec(line.scope) ?? [];
  const undo = button(t("undo"), () => undoLine(line));
  return h(
    "tr",
    {},
    h("td", { class: "tight" }, termOr(`edit.${verb}`)),
    nameCell(rest),
    h("td", { class: "scope" }, termOr(`title.${kind}`, line.scope, subject)),
    h("td", { class: "aside tight" }, undo),
  );
}

export function correctionsCard() {
  if (!outline.edits.length) return card(t("corrections"), null, emptyNote(t("noCorrections")));
  const save = async () => download(await (await send("codebook")).blob(), "codebook", "txt");
  const tools = h(
    "div",
    { class: "tools" },
    button(t("saveCodebook"), () => attempt(save)),
  );
  const headings = [t("editKind"), t("editContent"), t("editTable"), null];
  const table = dataTable(headings, outline.edits.map(historyRow).reverse());
  return card(t("corrections"), tools, table, note(t("correctionsNote")));
}
