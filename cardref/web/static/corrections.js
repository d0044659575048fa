// People's word on a move, and the form in which they write one.
import { request } from "./api.js";
import { RANKS, SUITS } from "./cards.js";
import { dialog } from "./dialog.js";
import { button, el, fill, labelled, radios, select } from "./dom.js";
import { board } from "./link.js";
import { clock, say } from "./words.js";

// The fields of each move that a person may write, as in a record.
const MOVES = {
  speed: { play: ["by", "cards", "pile"], flip: ["cards"], race: ["cards", "pile"], show: ["by", "cards"], deal: [] },
  "four-alike": { swap: ["by", "cards", "for"], done: ["by", "cards"], call: ["by"] },
  vandtia: {
    play: ["by", "cards"], pickup: ["by"], chance: ["by", "cards"], blind: ["by", "cards"],
    swap: ["by", "cards", "for"], lay: ["by", "cards", "to"],
  },
};
const USUAL_CARDS = { flip: 2, race: 2, done: 4 };

export const correct = (correction, match = board.match.id) => request("POST", `match/corrections?match=${match}`, correction);

export const rule = (verb, { t, place }, match) => correct({ do: verb, t, place }, match);

export const canEdit = (move) => move.move.do in MOVES[board.match.game];

// Cards that could not be read start blank, so that nobody confirms a guess.
function cardsField(label, cards) {
  const list = el("div.row");
  const picker = (name, index) => {
    const [rank, suit] = name.includes("?") ? ["", ""] : [name.slice(0, -1), name.at(-1)];
    const ranks = select([["", "?"], ...RANKS.map((each) => [each, each])], rank, { required: true, "aria-label": say("edit.rank") });
    const named = Object.entries(SUITS).map(([letter, sign]) => [letter, `${sign}\ufe0e ${say(`suit.${sign}`)}`]);
    const suits = select([["", "?"], ...named], suit, { required: true, "aria-label": say("edit.suit") });
    const remove = el("button.plain", { type: "button", "aria-label": say("remove"), onclick: () => draw(cards.splice(index, 1)) }, "✕");
    return el("span.picker", { onchange: () => (cards[index] = (ranks.value || "?") + (suits.value || "?")) }, ranks, suits, remove);
  };
  const draw = () => fill(list, cards.map(picker), button(say("edit.another"), () => draw(cards.push("??"))));
  return el("fieldset", el("legend", label), draw());
}

// Amends `call`, or without one adds a move.
export function editMove(call) {
  const { match, players, moves } = board;
  const kinds = MOVES[match.game];
  const names = players.map(({ name }) => [name, name]);
  const by = (players.find((player) => player.turn) ?? players[0]).name;
  const move = { do: Object.keys(kinds)[0], by, to: by, pile: 1, ...call?.move };
  const cards = {};
  const cardsOf = (key) => (cards[key] ??= move[key]?.split(" ").filter(Boolean) ?? Array(USUAL_CARDS[move.do] ?? 1).fill("??"));
  const field = (key) => {
    if (key === "cards" || key === "for") return cardsField(say(`edit.${key}`), cardsOf(key));
    return radios(key, say(`edit.${key}`), key === "pile" ? [[1, "1"], [2, "2"]] : names, move[key], (value) => (move[key] = value));
  };
  const fields = el("div.stack", kinds[move.do].map(field));
  const kind = radios("do", say("edit.do"), Object.keys(kinds).map((each) => [each, say(`do.${each}`)]), move.do, (value) => {
    move.do = value;
    if (!call) delete cards.cards;
    fill(fields, kinds[value].map(field));
  });
  const gaps = moves.map((later, index) => [(later.t + (moves[index - 1]?.t ?? 0)) / 2, say("edit.before", { move: `${clock(later.t)} ${later.text}` })]);
  const when = select([["", say("edit.now")], ...gaps.reverse()], "");

  return dialog(say(call ? "edit" : "add"), (close) => {
    async function onsubmit(event) {
      event.preventDefault();
      const values = kinds[move.do].map((key) => [key, cards[key]?.join(" ") ?? move[key]]);
      const written = { do: move.do, ...Object.fromEntries(values) };
      const which = call ? { do: "amend", t: call.t, place: call.place } : { do: "add", t: when.value ? Number(when.value) : null };
      await correct({ ...which, move: written }, match.id);
      close(true);
    }
    return el("form.stack", { onsubmit }, kind, fields, !call && labelled(say("edit.when"), when), el("button.primary", say("save")));
  });
}

export function declareCall() {
  const { match, players } = board;
  return dialog(say("call.who"), (close) =>
    el("div.row", players.map(({ name }) => button(name, () => correct({ do: "add", move: { do: "call", by: name } }, match.id).then(close), "primary"))),
  );
}
