// "Check my deck": which cards are read, and learning those that are not.
import { get, request } from "./api.js";
import { inWords, RANKS, SUITS } from "./cards.js";
import { button, el, fill, panel, redraw } from "./dom.js";
import { jobList } from "./jobs.js";
import { board, onBoard } from "./link.js";
import { say } from "./words.js";

function grid(read) {
  const cell = (suit, rank) => {
    const seen = read.includes(rank + suit);
    const label = `${inWords(rank + SUITS[suit])}: ${say(seen ? "deck.read" : "deck.unread")}`;
    return el(`span.${seen ? "read" : ""}.${"HD".includes(suit) ? "red" : ""}`, { role: "img", "aria-label": label }, rank, el("br"), `${SUITS[suit]}\ufe0e`);
  };
  return el("div.deck", Object.keys(SUITS).map((suit) => RANKS.map((rank) => cell(suit, rank))));
}

export async function deckCheck(signal) {
  const [cards, teaching] = [el("div.stack"), el("div.stack")];
  const jobs = jobList(["learn"], signal);
  const toggle = button("", async () => teach(await request("PUT", "deck", { on: !board.deck })));
  const learning = el("details", el("summary", say("learn")), teaching);

  function teach({ can_learn, pictures }) {
    const learn = button(say("learn.start"), () => request("POST", "deck/learn").then(jobs.refresh), "primary");
    fill(teaching, !can_learn ? el("p", say("learn.missing"), " ", el("code", 'pip install ".[train]"')) : [
      el("p", say("learn.how")),
      el(
        "div.row",
        button(say("learn.picture"), async () => teach(await request("POST", "deck/pictures"))),
        Object.assign(learn, { disabled: !pictures }),
        el("span.quiet", say("learn.pictures", { n: pictures })),
      ),
    ]);
  }

  teach(await get("deck"));
  onBoard(({ deck }) => {
    toggle.textContent = say(deck ? "deck.stop" : "deck.start");
    learning.hidden = !deck;
    redraw(cards, deck, () => deck && [grid(deck), el("p", { role: "status" }, el("b", say(deck.length === 52 ? "deck.all" : "deck.count", { n: deck.length })))]);
  }, signal);
  return panel(say("deck"), el("p.quiet", say("deck.how")), cards, learning, jobs.node, el("div.row", toggle));
}
