// Where answers come from: the server, or the snapshot that is embedded in this file.
import { byId, recall, remember } from "./dom.js";
import { language, t } from "./language.js";
import { place, toForm } from "./route.js";

/** @typedef {import("./route.js").Values} Question its members are those of JitaiQuestion */
/** @typedef {Record<string, any>} Row docs/causes.md and docs/questions.md give the columns */
/** @typedef {{ name: string, found: number, rows: Row[] }} Table */
/** @typedef {{ notes: string[], totals: Row, tables: Table[] }} Answer */
/** @typedef {{ name: string, distinct: number, values: Row[] }} Field */
/** @typedef {{ line: number, text: string, scope: string }} CodebookLine */
/**
 * @typedef {object} Outline
 * @property {string} title
 * @property {number} documents
 * @property {boolean} has_records false for a cluster's base, which has only pairs
 * @property {string | null} date_column
 * @property {"month" | "year" | null} period
 * @property {{ name: string, use: string }[]} columns
 * @property {Field[]} fields
 * @property {CodebookLine[]} edits
 * @property {number} revision
 */
/**
 * @typedef {object} Snapshot
 * @property {Outline} outline
 * @property {string[]} filters
 * @property {string | null} relation
 * @property {number} min_score
 * @property {number} min_documents
 * @property {boolean} masked
 * @property {boolean} quoted
 * @property {{ question: [string, string][], answer: Answer }[]} answers
 */

/** @type {Snapshot | null} */
export const snapshot = JSON.parse(byId("snapshot").textContent || "null");

/** What the server offers. */
export let shelf = { bases: [""], single: false, mining: false, upload_megabytes: 0 };

/** Of the base in the address; set by `openBase`. */
export let outline = /** @type {Outline} */ (snapshot?.outline);

/** @type {Map<string, Promise<Answer>>} */
const answers = new Map();

let accessKey = "";

/** A snapshot has one answer to each question, however much of it is wanted. */
function keyOf(/** @type {URLSearchParams} */ form) {
  if (snapshot) for (const name of ["top", "evidence", "where", "date_column"]) form.delete(name);
  form.sort();
  return String(form);
}

for (const { question, answer } of snapshot?.answers ?? []) {
  answers.set(keyOf(new URLSearchParams(question)), Promise.resolve(answer));
}

/** @param {string} route @param {BodyInit} body */
export async function post(route, body) {
  const request = { method: "POST", headers: { "Jitai-Key": accessKey }, body };
  const response = await fetch(`/api/${route}`, request).catch(() => null);
  if (response?.ok) return response;
  if (!response) throw new Error(t("serverGone"));
  if (response.status === 403) throw new Error(t("keyWrong"));
  throw new Error(
    response.status === 422 ? (await response.json()).error.message : await response.text(),
  );
}

/** @param {string} route @param {Question} values */
export function send(route, values = {}) {
  return post(route, toForm({ base: place.values.get("base"), language, ...values }));
}

/** @param {string} route @param {Question} values */
export async function call(route, values = {}) {
  return (await send(route, values)).json();
}

/** A bookmark holds the key of an earlier run, so the latest that worked here is tried too. */
export async function openShelf() {
  accessKey ||= new URLSearchParams(location.search).get("key") ?? "";
  shelf = await call("bases").catch(() => {
    accessKey = recall("key") ?? "";
    return call("bases");
  });
  remember("key", accessKey);
}

/** Forgets its answers if the base has changed, here or elsewhere, and says whether it has. */
export async function openBase() {
  if (snapshot || (outline && (await call("revision")).revision === outline.revision)) return false;
  outline = await call("outline");
  answers.clear();
  return true;
}

/** The question under the reader's filters. @param {Question} question @returns {Question} */
export function filtered(question) {
  return { where: place.values.getAll("where"), date_column: outline.date_column, ...question };
}

/** @param {Question} question */
export function canAsk(question) {
  return !snapshot || answers.has(keyOf(toForm(question)));
}

/** @param {Question} question @returns {Promise<Answer>} */
export function ask(question) {
  if (!canAsk(question)) return Promise.reject(new Error(t("notInSnapshot")));
  const key = keyOf(toForm(snapshot ? question : { ...filtered(question), language }));
  const answer = answers.get(key) ?? call("ask", filtered(question));
  answers.set(key, answer);
  answer.catch(() => answers.delete(key));
  return answer;
}

/** @param {Answer} answer @param {string} name @returns {Table} */
export function tableOf(answer, name) {
  return answer.tables.find((table) => table.name === name) ?? { name, found: 0, rows: [] };
}

/** @param {string} use */
export function columnsFor(use) {
  return outline.columns.filter((column) => column.use === use).map((column) => column.name);
}
