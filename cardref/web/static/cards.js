// Playing cards: drawn, and named in words.
import { el } from "./dom.js";
import { say } from "./words.js";

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const WRITTEN = /(10|[2-9AJQK])([♠♥♦♣])/g;

// From a record's "10H" to "10♥".
export const pretty = (cards) => cards.replace(/[SHDC]\b/g, (suit) => SUITS[suit]);

export function inWords(text) {
  return text.replace(WRITTEN, (_, rank, suit) => say("card", { rank: say(`rank.${rank}`), suit: say(`suit.${suit}`) }));
}

export function card(name, kind = "") {
  if (name === "??") return el(`span.card.unread.${kind}`, { role: "img", "aria-label": say("card.unread") }, el("i", "?"));
  // Without the selector, phones draw a suit as an emoji.
  const suit = `${name.at(-1)}\ufe0e`;
  return el(
    `span.card.${/[♥♦]/.test(name) ? "red" : ""}.${kind}`,
    { role: "img", "aria-label": inWords(name), "data-card": name },
    el("b", name.slice(0, -1), el("small", suit)),
    el("i", suit),
  );
}

export const back = (count) => el(`span.card.${count === 0 ? "empty" : "back"}`, count > 0 && el("em", count));

export const emptyPlace = () => back(0);
