// The reader's language, and numbers as it writes them.
import { recall, remember } from "./dom.js";
import { TERMS } from "./terms.js";

/** @typedef {keyof typeof TERMS} Term */

export let language = recall("language") ?? (navigator.language.startsWith("ja") ? "ja" : "en");

export function switchLanguage() {
  language = language === "ja" ? "en" : "ja";
  remember("language", language);
}

/**
 * A term with its values in place of {0}, {1}…; in English, {0|one|several} picks by a number.
 * @param {Term} term @param {(string | number)[]} values
 */
export function t(term, ...values) {
  const pattern = TERMS[term][language === "ja" ? 0 : 1];
  return pattern.replace(/\{(\d)(?:\|(.*?)\|(.*?))?\}/g, (_, index, one, several) => {
    const value = values[index];
    if (one !== undefined) return value === 1 ? one : several;
    return typeof value === "number" ? whole(value) : value;
  });
}

/** For a name that is put together. @param {string} name @returns {name is Term} */
export function isTerm(name) {
  return name in TERMS;
}

/** @param {string} name @param {(string | number)[]} values */
export function termOr(name, fallback = name, ...values) {
  return isTerm(name) ? t(name, ...values) : fallback;
}

export const whole = new Intl.NumberFormat("en").format;

/** @param {number | null} share */
export function percent(share, decimals = 1) {
  return share == null ? "–" : `${(100 * share).toFixed(decimals)}%`;
}
