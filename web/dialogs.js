// Questions to the reader, passing messages, and failures in the page's own words.
import { byId, h, replaceContent } from "./dom.js";
import { isTerm, t } from "./language.js";
import { button, form } from "./widgets.js";

const TOAST_SECONDS = 12;

/**
 * Whether the reader agreed.
 * @param {string} title @param {string} agree @param {import("./dom.js").Content[]} content
 * @returns {Promise<boolean>}
 */
export function confirmDialog(title, agree, ...content) {
  const dialog = h("dialog", { "aria-label": title });
  const buttons = h(
    "footer",
    {},
    button(t("cancel"), () => dialog.close()),
    h("button", { class: "primary" }, agree),
  );
  dialog.append(form(() => dialog.close("agreed"), h("h2", {}, title), content, buttons));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "agreed");
    });
  });
}

/**
 * A row's name, typed or picked from `choices`; null if the reader gave up.
 * @param {string} title @param {string} agree @param {string} name @param {string[]} choices
 */
export async function askName(title, agree, name, choices) {
  const box = h("input", { value: name, required: true, pattern: ".*\\S.*", list: "names" });
  box.addEventListener("focus", () => box.select(), { once: true });
  const options = choices.map((value) => h("option", { value }));
  const field = h("label", { class: "field" }, t("rowName"), box);
  const agreed = await confirmDialog(title, agree, field, h("datalist", { id: "names" }, options));
  return agreed ? box.value.trim() : null;
}

/** @param {import("./dom.js").Content[]} content */
export function toast(...content) {
  const element = h("div", { class: "toast" }, content);
  replaceContent(byId("toasts"), element);
  setTimeout(() => element.remove(), TOAST_SECONDS * 1000);
}

/**
 * The library advises in flags and commands. A flag that has a control here becomes its name, and
 * other such advice is left out.
 * @param {string} message
 */
export function inPageWords(message) {
  const named = message.replace(/--repeats (?:replace|keep)|--[a-z][a-z-]+/g, (flag) =>
    isTerm(flag) ? t("control", t(flag)) : flag,
  );
  const sentences = named.split(/(?<=\. |。)/);
  const plain = sentences.filter((sentence) => !/(?<![\w-])--[a-z]|`jitai /.test(sentence));
  return (plain.length ? plain : sentences).join("").trim();
}

/** @param {unknown} error */
export function failure(error) {
  const message = error instanceof Error ? error.message : String(error);
  return h("p", { class: "failure", role: "alert" }, inPageWords(message));
}

/** Runs what a control does, and tells of a failure. @param {() => Promise<unknown>} action */
export function attempt(action) {
  return action().catch((error) => toast(failure(error)));
}
