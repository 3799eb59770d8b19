// What the whole corpus says: pairs of events, and chains of them.

import { h } from "./dom.js";
import { viewHeader } from "./filters.js";
import { t, termOr } from "./language.js";
import { go, here, place, there } from "./route.js";
import { ask, snapshot, tableOf } from "./source.js";
import { tableCard } from "./takeout.js";
import {
  countLink,
  cutNote,
  dataTable,
  emptyNote,
  excerpt,
  nameCell,
  note,
  numberCell,
  quoteList,
  searchBox,
  select,
} from "./widgets.js";

/** @typedef {import("./source.js").Row} Row */

const FIRST_PAIRS = 50;
const FIRST_CHAINS = 20;
const RELATIONS = ["cause", "precedence", "purpose", "entailment", "presupposition"];

/** @param {import("./dom.js").Content[]} controls */
function eventSearch(...controls) {
  const search = (/** @type {string} */ text) => go(here({ event: text || null, top: null }));
  const box = searchBox(t("searchEvent"), place.values.get("event") ?? "", search);
  return !snapshot && h("div", { class: "controls" }, box, controls);
}

/** @param {number} top */
function moreLink(top) {
  return h(
    "p",
    {},
    h("a", { href: here({ top: (snapshot ? 1000 : 3) * top }), class: "onward" }, t("showMore")),
  );
}

/** @param {string} text */
function eventLink(text) {
  return snapshot ? text : h("a", { href: there("pairs", { event: text }), class: "name" }, text);
}

/** @param {Row} pair @param {string | null} event */
function pairLines(pair, event) {
  const events = [pair.first.text, pair.second.text];
  const name = events.join(" → ");
  const open = place.values.get("open") === name;
  const count = countLink(pair.documents, { topic: "documents", event, pair: events }, name);
  const toggle = { href: here({ open: open ? null : name }), "aria-expanded": String(open) };
  const line = h(
    "tr",
    { class: open && "open" },
    nameCell(eventLink(events[0])),
    h("td", { class: "aside arrow" }, "→"),
    h("td", {}, eventLink(events[1])),
    h(
      "td",
      { class: "tight" },
      pair.relation && termOr(`relation.${pair.relation}`, pair.relation),
    ),
    numberCell(count),
    numberCell(pair.score.toFixed(2)),
    h("td", { class: "aside tight" }, pair.evidence?.length > 0 && h("a", toggle, t("tab.quotes"))),
  );
  const quotes = () => [quoteList(pair.evidence), cutNote(pair.evidence.length, pair.documents)];
  return [line, open && h("tr", { class: "aside" }, h("td", { colspan: 7 }, quotes()))];
}

export async function pairsView() {
  const [event, relation] = ["event", "relation"].map((name) => place.values.get(name));
  const top = Number(place.values.get("top")) || FIRST_PAIRS;
  const question = { topic: "pairs", event, relation };
  const answer = await ask({ ...question, top: top + 1 });
  const headings = [
    t("first"),
    null,
    t("second"),
    t("relation"),
    `#${t("reports")}`,
    `#${t("score")}`,
    null,
  ];
  const cards = (event ? ["before", "after"] : ["pairs"]).map((name) => {
    const { rows, found } = tableOf(answer, name);
    if (!rows.length) return null;
    const lines = rows.slice(0, top).map((pair) => pairLines(pair, event));
    const title = termOr(`pairs.${name}`, "", event ?? "");
    const cut =
      rows.length > top ? [note(t("cutOpen", top)), moreLink(top)] : cutNote(rows.length, found);
    return tableCard(title, title, question, dataTable(headings, lines, "pairs"), cut);
  });
  const choices = [
    ["", t("anyRelation")],
    ...RELATIONS.map((name) => [name, termOr(`relation.${name}`)]),
  ];
  const picker = select(t("relation"), choices, relation ?? "", (name) =>
    go(here({ relation: name || null })),
  );
  const limits =
    snapshot &&
    [
      snapshot.relation &&
        `${t("relation")}: ${snapshot.relation.split(",").map((name) => termOr(`relation.${name}`, name))}`,
      snapshot.min_score && `${t("score")} ≥ ${snapshot.min_score}`,
      snapshot.min_documents && `${t("reports")} ≥ ${snapshot.min_documents}`,
    ]
      .filter(Boolean)
      .join(" / ");
  const header = viewHeader(t("view.pairs"), note(t("pairsNote"), " ", limits));
  return [header, eventSearch(picker), cards.some(Boolean) ? cards : emptyNote(t("noPairs"))];
}

export async function chainsView() {
  const top = Number(place.values.get("top")) || FIRST_CHAINS;
  const question = { topic: "chains", event: place.values.get("event"), top };
  const { rows } = tableOf(await ask(question), "chains");
  const lines = rows.map(({ chain, events, documents, evidence }) => {
    const steps = events.map((/** @type {string} */ text, /** @type {number} */ i) => [
      i > 0 && " → ",
      h("span", {}, text),
    ]);
    const quote = evidence?.[0] && excerpt(evidence[0]);
    const count = countLink(documents, { ...question, row: [chain] }, chain);
    return h(
      "tr",
      {},
      nameCell(h("span", { class: "value steps" }, steps), quote),
      numberCell(count),
    );
  });
  const table = dataTable([t("view.chains"), `#${t("reports")}`], lines);
  const cut = rows.length >= top && [note(t("cutOpen", top)), !snapshot && moreLink(top)];
  return [
    viewHeader(t("view.chains"), note(t("chainsNote"))),
    eventSearch(),
    rows.length
      ? tableCard(t("table"), t("view.chains"), question, table, cut)
      : emptyNote(t("noChains")),
  ];
}
