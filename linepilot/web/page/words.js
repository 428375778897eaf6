// The page's words, in the first of the browser's languages that it has.

import en from "./words/en.js";
import zh from "./words/zh.js";

const LANGUAGES = { en, zh };

export const words =
  navigator.languages.map((tag) => LANGUAGES[tag.split("-")[0]]).find(Boolean) ?? en;

export function translatePage() {
  document.documentElement.lang = words.language;
  for (const element of document.querySelectorAll("[data-words]"))
    element.textContent = words[element.dataset.words];
  for (const element of document.querySelectorAll("[data-label]"))
    element.setAttribute("aria-label", words[element.dataset.label]);
}
