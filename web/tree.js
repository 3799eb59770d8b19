// The causes of causes as a tree, from left to right.
import { block, LINE_HEIGHT, label, stroke, wrap } from "./charts.js";
import { t, whole } from "./language.js";
import { rowKind } from "./rows.js";
import { ask, snapshot, tableOf } from "./source.js";
import { chartCard, tableTools } from "./takeout.js";
import { emptyNote, note, reportsAddress } from "./widgets.js";

/** @typedef {{ name: string, documents: number, path: string[], branches: Branch[] }} Branch */
/** @typedef {import("./rows.js").Subject} Subject */

const TREE_BRANCHES = 8;
const TREE_WIDTH = 900;
const TREE_GAP = 26;

/** @param {Subject} subject */
export function treeQuestion(subject) {
  return { ...subject, depth: subject.row?.length ? 2 : 3 };
}

/** Each row belongs to the last one of less depth. Remainders have no mentions, and no box. */
function growTree(
  /** @type {Branch} */ root,
  /** @type {import("./source.js").Row[]} */ rows,
  kind = "",
) {
  const latest = [root];
  for (const row of rows.filter((each) => each.mentions != null)) {
    const parent = latest[row.depth - 1];
    const path = [...parent.path, row[kind]];
    latest[row.depth] = { name: row[kind], documents: row.documents, path, branches: [] };
    parent.branches.push(latest[row.depth]);
  }
  return latest.length;
}

/**
 * @param {Branch} root @param {number} levels @param {Subject} subject
 * @returns {import("./charts.js").Chart}
 */
function treeChart(root, levels, subject) {
  const width = Math.min((TREE_WIDTH + TREE_GAP) / levels - TREE_GAP, 280);
  /** @type {import("./charts.js").Shape[]} */
  const shapes = [];
  /** Returns where the next one starts. @type {(branch: Branch, x: number, y: number) => number} */
  const draw = (branch, x, y) => {
    const lines = wrap(branch.name, width - 28 - 8 * whole(branch.documents).length);
    const height = lines.length * LINE_HEIGHT + 12;
    const href = snapshot
      ? undefined
      : reportsAddress({ ...subject, row: branch.path }, branch.name);
    const texts = [
      ...lines.map((line, i) => label(line, x + 10, y + 19 + i * LINE_HEIGHT, "text", "start")),
      label(whole(branch.documents), x + width - 10, y + 19, "text", "end", 700),
    ];
    shapes.push(block(branch === root ? "bar" : "box", x, y, width, height, href));
    shapes.push(...texts.map((text) => ({ ...text, href })));
    let next = y;
    for (const each of branch.branches) {
      const [fork, end] = [x + width + TREE_GAP / 2, x + width + TREE_GAP];
      const points = [
        [x + width, y + 14],
        [fork, y + 14],
        [fork, next + 14],
        [end, next + 14],
      ];
      shapes.push(stroke("rule", points, 1.5));
      next = draw(each, end, next);
    }
    return Math.max(next, y + height + 7);
  };
  return { width: TREE_WIDTH, top: 0, height: draw(root, 0, 2), shapes };
}

/** @param {Subject} subject @param {string} name @param {number} documents */
export async function treeView(subject, name, documents) {
  const question = treeQuestion(subject);
  const { rows } = tableOf(await ask({ ...question, top: TREE_BRANCHES }), "summary");
  const root = { name, documents, path: subject.row ?? [], branches: [] };
  const levels = growTree(root, rows, rowKind(subject));
  if (levels < 2) return emptyNote(t("noDeeper"));
  const title = t(subject.topic === "effects" ? "title.effects" : "title.causes", name);
  const below = [note(t("treeNote", TREE_BRANCHES)), !snapshot && tableTools(title, question)];
  const tree = chartCard(
    t("tab.tree"),
    title,
    treeChart(root, levels, subject),
    t("reportCount", documents),
    below,
  );
  tree.classList.add("tree");
  return tree;
}
