// A list of moves, each a button.
import { pretty } from "./cards.js";
import { el } from "./dom.js";
import { clock, number, say } from "./words.js";

export const SIGNS = { legal: "✓", foul: "✕", "too-late": "↩\ufe0e", unsure: "?", deadlock: "≡", win: "★", waiting: "⋯" };

export function raceText(race) {
  if (race.margin === null) return say("race.close");
  const first = pretty(race.first) + (race.player ? ` (${race.player})` : "");
  return say("race.margin", { first, seconds: number(race.margin, 2) });
}

export function moveNotes(move) {
  return [
    move.verdict !== "legal" && `${say(`verdict.${move.verdict}`)}.`,
    move.race && raceText(move.race),
    move.taken_back && say("move.taken-back"),
    move.corrected && say("move.corrected"),
  ].filter(Boolean).join(" ");
}

function row(move, onChoose) {
  const sign = el("span.sign", { "aria-hidden": "true" }, SIGNS[move.verdict]);
  const text = el("span", move.text, " ", el("b", moveNotes(move)));
  return el(`li.${move.verdict}`, el("button", { type: "button", onclick: () => onChoose(move) }, sign, text, el("time", clock(move.t))));
}

// Gives a function that shows moves in `list`. Rows that are as before stay, and keep the focus.
export function moveList(list, onChoose) {
  let rows = new Map();
  return (moves) => {
    rows = new Map(moves.map((move) => {
      const key = JSON.stringify(move);
      return [key, rows.get(key) ?? row(move, onChoose)];
    }));
    const wanted = new Set(rows.values());
    for (const old of [...list.children]) if (!wanted.has(old)) old.remove();
    [...wanted].forEach((node, index) => list.children[index] !== node && list.insertBefore(node, list.children[index] ?? null));
  };
}
