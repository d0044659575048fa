// The page's language, and its words, numbers and dates.
import en from "./words.en.js";
import nb from "./words.nb.js";
import sv from "./words.sv.js";

export const LANGUAGES = { en, nb, sv };

const wished = [localStorage.language, ...navigator.languages.map((tag) => tag.slice(0, 2).replace(/no|nn/, "nb"))];
export const language = wished.find((code) => code in LANGUAGES) ?? "en";

export function chooseLanguage(code) {
  localStorage.language = code;
  location.reload();
}

export const known = (key) => key in en;

export function say(key, blanks = {}) {
  return (LANGUAGES[language][key] ?? key).replace(/{(\w+)}/g, (_, name) => blanks[name]);
}

export const number = (value, digits = 1) => value?.toLocaleString(language, { maximumFractionDigits: digits }) ?? "–";

export const gigabytes = (bytes) => `${number(bytes / 1e9, 2)} GB`;

export const clock = (t) => `${Math.floor(t / 60)}:${String(Math.floor(t % 60)).padStart(2, "0")}`;

const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
const dates = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
export const date = (unix) => dates.format(unix * 1000);
