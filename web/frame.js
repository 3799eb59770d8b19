// What surrounds every view: the bar at the top, and what a snapshot says of itself.
import { attempt, confirmDialog, toast } from "./dialogs.js";
import { h, recall, remember } from "./dom.js";
import { canUndo, undoLast } from "./edits.js";
import { groupingFields } from "./filters.js";
import { language, switchLanguage, t, termOr } from "./language.js";
import { place, redraw, there } from "./route.js";
import { canAsk, filtered, outline, send, shelf, snapshot } from "./source.js";
import { download } from "./takeout.js";
import { button, checkbox, note, tabs } from "./widgets.js";

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
let theme = recall("theme");

export function applyPreferences() {
  document.documentElement.lang = language;
  document.documentElement.dataset.theme = theme ?? (darkSystem.matches ? "dark" : "light");
}

darkSystem.addEventListener("change", applyPreferences);

function switchTheme() {
  theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
  remember("theme", theme);
  applyPreferences();
}

export function offeredViews() {
  const asked = outline.has_records
    ? ["causes", "requests", "pairs", "chains"]
    : ["pairs", "chains"];
  const views = asked.filter((topic) => canAsk({ topic }));
  return snapshot || !outline.has_records ? views : [...views, "data"];
}

/** The table that the reader has open leads the snapshot. */
async function saveSnapshot() {
  const title = h("input", { value: outline.title });
  const chosen = new Set(["quotes", "mask", "trend"]);
  /** @type {Set<string>} */
  const fields = new Set(place.values.getAll("by"));
  const tick = (/** @type {Set<string>} */ set, /** @type {string} */ name, text = name) =>
    checkbox(text, set.has(name), (on) => (on ? set.add(name) : set.delete(name)));
  const fieldTicks = groupingFields().map(({ name }) => tick(fields, name));
  const agreed = await confirmDialog(
    t("saveSnapshot"),
    t("save"),
    note(t("snapshotNote")),
    h("label", { class: "field" }, t("snapshotTitle"), title),
    tick(chosen, "quotes", t("withQuotes")),
    tick(chosen, "mask", t("withMasks")),
    outline.period && tick(chosen, "trend", t("withTrend")),
    fieldTicks.length > 0 && [
      h("h3", {}, t("withFields")),
      h("div", { class: "choices" }, fieldTicks),
    ],
  );
  if (!agreed) return;
  toast(t("writingSnapshot"));
  const values = filtered({
    title: title.value,
    event: place.view === "causes" ? place.values.get("event") : null,
    outcome: place.values.getAll("outcome"),
    by: [...fields, ...(outline.period && chosen.has("trend") ? [outline.period] : [])],
    no_evidence: chosen.has("quotes") ? null : 1,
    keep_names: chosen.has("mask") ? null : 1,
  });
  if (!chosen.has("trend")) values.date_column = null;
  download(await (await send("snapshot", values)).blob(), title.value || outline.title, "html");
  toast(t("snapshotSaved"));
}

/** @param {boolean} hasBase */
export function topBar(hasBase) {
  const views = (hasBase ? offeredViews() : []).map((view) => ({
    label: termOr(`view.${view}`),
    href: there(view),
    current: view === place.view,
  }));
  const home = snapshot || shelf.single ? there("causes") : "#/start";
  const otherLanguage = button(t("otherLanguage"), () => {
    switchLanguage();
    redraw();
  });
  const themeButton = button("◐", switchTheme);
  themeButton.title = themeButton.ariaLabel = t("theme");
  return h(
    "header",
    { class: "top" },
    h("a", { href: home, class: "brand" }, "jitai"),
    hasBase &&
      h(
        "p",
        { class: "base" },
        h("b", {}, outline.title),
        " ",
        t("reportCount", outline.documents),
      ),
    tabs(views, "views"),
    h(
      "div",
      { class: "tools" },
      hasBase && canUndo() && button(t("undo"), undoLast),
      hasBase && button(t("print"), () => print()),
      hasBase && !snapshot && button(t("saveSnapshot"), () => attempt(saveSnapshot)),
      otherLanguage,
      themeButton,
    ),
  );
}

export function snapshotFooter() {
  if (!snapshot) return null;
  const facts = [
    t("snapshotCut"),
    t(snapshot.quoted ? "hasQuotes" : "hasNoQuotes"),
    t(snapshot.masked ? "isMasked" : "isNotMasked"),
  ];
  return h("footer", { class: "colophon" }, facts.join(" "));
}
