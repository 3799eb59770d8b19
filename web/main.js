// Draws the view that the address names, and keeps the reader's place while it does.
import { causesView, requestsView } from "./causes.js";
import { failure } from "./dialogs.js";
import { byId, h, replaceContent } from "./dom.js";
import { undoLast } from "./edits.js";
import { viewHeader } from "./filters.js";
import { applyPreferences, offeredViews, snapshotFooter, topBar } from "./frame.js";
import { termOr } from "./language.js";
import { chainsView, pairsView } from "./pairs.js";
import { reportsPanel, withoutReports } from "./reports.js";
import { go, place, readPlace, redraw, settle, there } from "./route.js";
import { openBase, openShelf, shelf, snapshot } from "./source.js";
import { dataView, startView, takeFiles } from "./start.js";

/** @type {Record<string, () => any>} */
const VIEWS = {
  causes: causesView,
  requests: requestsView,
  pairs: pairsView,
  chains: chainsView,
  data: dataView,
};

/** While these stay the same, the reader is on the same page and it must not jump. */
const PAGE_VALUES = ["base", "event", "outcome", "under", "all"];
const CONTROLS = "main :is(a, button, input, select), .top :is(a, button)";

const root = byId("page");
let drawing = 0;
let drawn = { page: "", panel: "" };

/** Whether there is a base to show. */
async function openPlace() {
  readPlace();
  if (!snapshot) {
    await openShelf();
    if (shelf.single && shelf.bases.length && !place.values.has("base")) {
      place.values.set("base", shelf.bases[0]);
      settle(`#/${place.view}?${place.values}`);
    }
    if (!place.values.has("base")) return false;
    await openBase();
  }
  if (!offeredViews().includes(place.view)) place.view = offeredViews()[0];
  return true;
}

async function compose() {
  const hasBase = await openPlace();
  const viewFailed = (/** @type {unknown} */ error) => [
    viewHeader(termOr(`view.${place.view}`)),
    failure(error),
  ];
  const view = hasBase ? Promise.resolve(VIEWS[place.view]()).catch(viewFailed) : startView();
  const [content, panel] = await Promise.all([view, hasBase && !snapshot && reportsPanel()]);
  return [
    topBar(hasBase),
    h("main", { class: hasBase ? place.view : "start" }, content),
    snapshotFooter(),
    panel,
  ];
}

/** What tells a control from the others, in a page that has been drawn anew. */
function focusMark(/** @type {Element | null} */ element) {
  const row = element?.closest("tr")?.querySelector("th")?.firstChild?.textContent;
  return [
    element?.tagName,
    element?.className,
    element?.ariaLabel,
    element?.textContent,
    row,
  ].join();
}

/** @param {import("./dom.js").Content} content */
function swap(content) {
  const page = JSON.stringify([place.view, PAGE_VALUES.map((name) => place.values.getAll(name))]);
  const panel = JSON.stringify([place.values.get("reports"), place.values.get("from")]);
  const scrolled = history.state?.scrolled ?? (page === drawn.page ? scrollY : 0);
  const panelScrolled = panel === drawn.panel ? document.getElementById("reports")?.scrollTop : 0;
  const focused = focusMark(document.activeElement);
  replaceContent(root, content);
  document.title = [root.querySelector("h1")?.textContent, "jitai"].filter(Boolean).join(" – ");
  scrollTo(0, scrolled);
  const reports = document.getElementById("reports");
  reports?.scrollTo(0, panelScrolled ?? 0);
  const controls = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(CONTROLS)]);
  const opener = controls.find((each) => each.getAttribute("href") === drawnAddress);
  const same = controls.find((each) => focusMark(each) === focused);
  (reports ?? (panel === drawn.panel ? same : (opener ?? same)))?.focus({ preventScroll: true });
  drawn = { page, panel };
  drawnAddress = location.hash;
}

let drawnAddress = "";

async function draw() {
  const turn = ++drawing;
  root.ariaBusy = "true";
  applyPreferences();
  const content = await compose().catch((error) => [topBar(false), h("main", {}, failure(error))]);
  if (turn !== drawing) return;
  swap(content);
  root.ariaBusy = "false";
}

function notePosition() {
  if (root.ariaBusy === "false") history.replaceState({ scrolled: scrollY }, "");
}

/** In a notebook's frame, a link would be resolved against the notebook's address. */
function followLink(/** @type {MouseEvent} */ event) {
  const href = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  if (!href?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  notePosition();
  if (href !== location.hash) root.ariaBusy = "true";
  go(href);
}

/** @param {KeyboardEvent} event */
function obeyKey(event) {
  const typing = /** @type {Element} */ (event.target).matches(
    "input:not([type=checkbox]), select",
  );
  if (typing || event.isComposing || document.querySelector("dialog")) return;
  const search = /** @type {HTMLElement | null} */ (root.querySelector("[type=search]"));
  if (event.key === "/" && search) search.focus();
  else if (event.key === "Escape" && place.values.has("reports")) go(withoutReports());
  else if (event.key === "z" && (event.ctrlKey || event.metaKey)) undoLast();
  else return;
  event.preventDefault();
}

/** @param {DragEvent} event */
function takeDrop(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  if (place.values.has("base")) go(there("data"));
  takeFiles(files);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", draw);
addEventListener("redraw", () => {
  notePosition();
  draw();
});
addEventListener("scrollend", notePosition);
addEventListener("click", followLink);
addEventListener("keydown", obeyKey);
if (!snapshot) {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", takeDrop);
  // Another tab, or a command, may have changed the base meanwhile.
  addEventListener("focus", async () => {
    if (place.values.has("base") && (await openBase().catch(() => false))) redraw();
  });
}
draw();
