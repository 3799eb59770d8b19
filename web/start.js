// From dropped files to a knowledge base: sending them, confirming their columns, and mining.
import { columnTables, firstUses, readOptions, usesAsValues } from "./columns.js";
import { failure, inPageWords, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { correctionsCard } from "./edits.js";
import { t, termOr } from "./language.js";
import { go, place, redraw, there } from "./route.js";
import { call, outline, post, shelf, tableOf } from "./source.js";
import { button, card, note } from "./widgets.js";

const POLL_MS = 200;

function freshIntake() {
  return {
    /** The server's numbers for them. @type {string[]} */
    files: [],
    /** @type {import("./source.js").Row[]} */
    sources: [],
    /** @type {string[]} */
    sheets: [],
    /** @type {string[]} */
    notes: [],
    /** @type {import("./columns.js").Uses} */
    uses: new Map(),
    /** @type {import("./columns.js").ReadOptions} */
    options: {},
    /** @type {unknown} */
    error: null,
    /** What is being done, while something is. @type {HTMLElement | null} */
    waiting: null,
  };
}

let intake = freshIntake();

/** What the last mining had to say. @type {string[]} */
let miningNotices = [];

/** @param {(say: (text: string, part?: number) => void) => Promise<unknown>} work */
async function whileWaiting(work, /** @type {import("./dom.js").Content} */ controls = null) {
  const [status, meter] = [h("p", { role: "status" }), h("progress")];
  intake.waiting = h("section", { class: "card waiting" }, status, meter, controls);
  intake.error = null;
  redraw();
  try {
    await work((text, part) => {
      status.textContent = text;
      if (part == null) meter.removeAttribute("value");
      else meter.value = part;
    });
  } catch (error) {
    intake.error = error;
  }
  intake.waiting = null;
  redraw();
}

async function readPreview() {
  intake.sources = [];
  const answer = await call("preview", { file: intake.files, ...intake.options });
  intake.notes = answer.notes;
  intake.sources = tableOf(answer, "sources").rows;
  const sheets = intake.sources.map((source) => source.sheet).filter(Boolean);
  intake.sheets = [...new Set([...intake.sheets, ...sheets])];
  const guessed = firstUses(intake.sources, place.values.has("base") ? outline.columns : []);
  intake.uses = new Map([...guessed].map(([name, use]) => [name, intake.uses.get(name) ?? use]));
}

function startOver() {
  if (intake.files.length) call("discard", { file: intake.files }).catch(() => {});
  intake = freshIntake();
}

/** @param {File[]} files */
export function takeFiles(files) {
  if (intake.waiting || !files.length) return;
  startOver();
  return whileWaiting(async (say) => {
    const large = files.find((file) => file.size > shelf.upload_megabytes * 2 ** 20);
    if (large) throw new Error(t("tooLarge", large.name, shelf.upload_megabytes));
    for (const [i, file] of files.entries()) {
      say(t("sending", file.name), files.length > 1 ? i / files.length : undefined);
      const response = await post(`upload?name=${encodeURIComponent(file.name)}`, file);
      intake.files.push(String((await response.json()).file));
    }
    await readPreview();
  });
}

/** Follows the mining to its end, and opens the result. @param {() => Promise<unknown>} begin */
function followMining(begin) {
  const cancel = button(t("stop"), () => call("progress", { cancel: 1 }));
  return whileWaiting(async (say) => {
    await begin();
    let job = await call("progress");
    for (; job.running; job = await call("progress")) {
      say(
        termOr(`stage.${job.stage}`, t("stage.other")),
        job.total ? job.done / job.total : undefined,
      );
      await new Promise((resume) => setTimeout(resume, POLL_MS));
    }
    if (job.error?.cancelled) return toast(t("stopped"));
    if (job.error) throw new Error(job.error.message);
    startOver();
    miningNotices = job.notices;
    toast(
      h(
        "div",
        {},
        t("mined", job.base),
        miningNotices.map((text) => note(inPageWords(text))),
      ),
    );
    go(there("causes", { base: job.base }));
  }, cancel);
}

function mine() {
  const columns = usesAsValues(intake.uses);
  return followMining(async () => {
    if (intake.uses.size && !columns.text.length && !columns.cause.length)
      throw new Error(t("needText"));
    await call("mine", { file: intake.files, ...intake.options, ...columns });
  });
}

function dropZone() {
  const picker = h("input", { type: "file", multiple: true, hidden: true });
  picker.addEventListener("change", () => takeFiles([...(picker.files ?? [])]));
  return h(
    "section",
    { class: "drop" },
    h("h2", {}, t(place.values.has("base") ? "dropMore" : "dropHere")),
    button(t("chooseFiles"), () => picker.click(), "primary"),
    picker,
    note(t("dropNote", shelf.upload_megabytes)),
  );
}

function confirmation() {
  const reread = () => whileWaiting(readPreview);
  const back = button(t("cancel"), () => {
    startOver();
    redraw();
  });
  const begin = button(t(place.values.has("base") ? "addFiles" : "mine"), mine, "primary");
  return card(
    t("confirmColumns"),
    null,
    intake.error != null && failure(intake.error),
    intake.uses.size > 0 && note(t("columnsNote")),
    intake.notes.map((text) => note(inPageWords(text))),
    columnTables(intake.sources, intake.uses, redraw),
    readOptions(
      intake.options,
      intake.sheets,
      intake.sources.some((source) => !source.is_table),
      intake.error != null,
      reread,
    ),
    h("footer", {}, back, intake.sources.length > 0 && begin),
  );
}

function intakeStep() {
  if (shelf.mining && !intake.waiting) followMining(async () => {});
  if (intake.waiting) return intake.waiting;
  return intake.files.length
    ? confirmation()
    : [intake.error != null && failure(intake.error), dropZone()];
}

export function startView() {
  const bases = shelf.bases.map((base) =>
    h("a", { href: there("causes", { base, where: null }) }, base),
  );
  const step = intakeStep();
  const idle = !intake.files.length && !intake.waiting;
  return [
    idle &&
      h("header", { class: "welcome" }, h("h1", {}, t("welcome")), h("p", {}, t("welcomeNote"))),
    step,
    idle && bases.length > 0 && card(t("reopen"), null, h("nav", { class: "list" }, bases)),
  ];
}

export function dataView() {
  const notices = miningNotices.map((text) => note(inPageWords(text)));
  const step = intakeStep();
  const idle = !intake.files.length && !intake.waiting;
  return [
    h("header", { class: "view" }, h("h1", {}, t("view.data"))),
    step,
    idle && notices.length > 0 && card(t("lastMining"), null, notices),
    idle && correctionsCard(),
  ];
}
