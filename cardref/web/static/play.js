// The match in play: the large verdict, the picture, the table, the moves, and people's last word.
import { request } from "./api.js";
import { card, pretty } from "./cards.js";
import { challenge } from "./challenge.js";
import { consentBanner } from "./consent.js";
import { canEdit, correct, declareCall, editMove, rule } from "./corrections.js";
import { confirmed } from "./dialog.js";
import { el, redraw } from "./dom.js";
import { keyed } from "./keys.js";
import { board, onBoard } from "./link.js";
import { moveList, raceText, SIGNS } from "./moves.js";
import { complaints, livePicture } from "./picture.js";
import { drawTable } from "./table.js";
import { say } from "./words.js";

export const isOver = ({ status }) => status === "won" || status === "drawn";

const signalling = (key, verb, kind) => keyed(key, say(`signal.${verb}`), () => correct({ do: verb }), kind);

function rematch() {
  const { match: { game, options }, players } = board;
  return request("POST", "match", { game, options, players: players.map(({ name }) => name) });
}

async function end() {
  if (isOver(board) || (await confirmed(say("end.sure"), say("end")))) await request("DELETE", "match");
}

function ask(question) {
  const unread = question.move.cards?.includes("??");
  return [
    el("p.asked", say("question", { move: question.text })),
    !unread && keyed("Y", say("yes"), () => rule("confirm", question), "primary"),
    canEdit(question) && keyed("E", say(unread ? "question.name" : "edit"), () => editMove(question), unread ? "primary" : ""),
    keyed("X", say("rule.strike"), () => rule("strike", question)),
  ];
}

// What the verdict invites, each in one tap.
function offers({ over, ended, foul, question, paused, prompt, game }) {
  if (over) {
    return [
      !ended && keyed("R", say("rematch"), rematch, "primary"),
      prompt === "for-places" && signalling("F", "for-places"),
      el("a.button", { href: `#match/${board.match.id}` }, say("review")),
    ];
  }
  if (paused) return signalling("P", "unpause", "primary");
  if (foul) {
    const cards = pretty(foul.move.cards ?? "").split(" ").filter((name) => name && !name.includes("?"));
    return [
      cards.length > 0 && el("div.take-back", el("span", say("take-back")), el("span.cards", cards.map((name) => card(name)))),
      el(
        "div.stack",
        keyed("L", say("rule.play-on"), () => rule("play-on", foul)),
        keyed("O", say("rule.overrule"), () => rule("overrule", foul)),
      ),
    ];
  }
  if (question) return ask(question);
  return prompt === "stuck" && game === "speed" && signalling("D", "deadlock");
}

function tools({ over, paused, game, canUndo, moved }) {
  const disputed = () => board.match.take_back ?? board.match.question ?? board.moves.at(-1);
  return [
    Object.assign(keyed("C", say("challenge"), () => challenge(board.match.id, disputed())), { disabled: !moved }),
    !over && signalling("P", paused ? "unpause" : "pause"),
    !over && game === "speed" && signalling("D", "deadlock"),
    !over && game === "four-alike" && keyed("S", say("call"), declareCall),
    keyed("A", say("add"), () => editMove()),
    !over && signalling("T", "as-it-lies"),
    Object.assign(signalling("U", "undo"), { disabled: !canUndo }),
    keyed("Q", say("end"), end),
  ];
}

export function playPage(signal) {
  const words = el("div.words", { "aria-live": "assertive", "aria-atomic": "true" });
  const offered = el("div.offers", { id: "offers" });
  const verdict = el("section", { id: "verdict" }, words, offered);
  const table = el("section.felt", { id: "table", "aria-label": say("table") });
  const toolbar = el("div.tools", { role: "group", "aria-label": say("tools") });
  const list = el("ol.moves", { id: "moves", "aria-label": say("moves") });
  const showMoves = moveList(list, (move) => challenge(board.match.id, move));

  onBoard(({ headline, match, players, moves, camera }) => {
    if (!match) return;
    const { game, paused, prompt, take_back: foul, question, can_undo: canUndo } = match;
    const over = isOver(board);
    const race = headline.kind === "too-late" && foul?.race;
    verdict.dataset.kind = headline.kind;
    redraw(words, [headline, race], () => [
      el("span.sign", { "aria-hidden": "true" }, SIGNS[headline.kind]),
      el("div", el("h1", { id: "title" }, headline.title), el("p", headline.text, " ", race && `${raceText(race)} `, el("strong", headline.advice))),
    ]);
    const invited = { id: match.id, over, ended: camera.condition === "ended", foul, question, paused, prompt, game };
    redraw(offered, invited, () => offers(invited));
    const allowed = { over, paused, game, canUndo, moved: moves.length > 0 };
    redraw(toolbar, allowed, () => tools(allowed));
    redraw(table, [match.table, match.glimpse, match.winner, match.options, players], () => drawTable(board));
    showMoves(moves.toReversed());
  }, signal);

  const seen = el("div.seen", livePicture(signal), complaints(signal, { inPlay: true }));
  return [el("div.play", verdict, table, toolbar, seen, list), consentBanner()];
}
