// The table as the referee believes it, drawn as cards.
import { back, card, emptyPlace } from "./cards.js";
import { el } from "./dom.js";
import { say } from "./words.js";

const place = (label, ...cards) => el("div.place", cards, label && el("span.label", label));

function middle({ game, table, glimpse }) {
  const piles = table.piles.map(({ cards, count }, index) => {
    const landing = glimpse?.pile === index + 1 ? [glimpse.card] : [];
    const shown = [...landing, ...cards].slice(0, game === "vandtia" ? 3 : 1).reverse();
    const label = { speed: say("pile", { n: index + 1 }), vandtia: say("pile.count", { n: count }) }[game];
    return place(label, el("div.fan", shown.length ? shown.map((name) => card(name)) : emptyPlace()));
  });
  const aside = (label, count) => el("div.aside", place(say(label), back(count)));
  return el("div.middle", { id: "tops" }, game === "vandtia" ? [aside("stock", table.stock), piles, aside("burnt", table.burnt)] : piles);
}

function row(player, game) {
  if (game === "speed") return el("meter", { max: 20, value: player.left, "aria-hidden": "true" });
  const faceDown = Array.from({ length: player.down }, () => back());
  const label = say(game === "vandtia" ? "down.cards" : "down.piles", { n: player.down });
  return el(
    "div.own",
    player.finished.map((pile) => card(pile[0], "four")),
    player.up.map((name) => card(name)),
    player.down > 0 && el("span.down", { role: "img", "aria-label": label }, faceDown),
  );
}

function seat(player, match, scored) {
  const notes = [
    player.hand !== null && say("hand", { n: player.hand }),
    scored && say("score", { n: player.score }),
  ].filter(Boolean);
  const tag = player.name === match.winner ? `★ ${say("winner")}` : player.turn && `▶\ufe0e ${say("turn")}`;
  return el(
    `div.player.${tag ? "marked" : ""}`,
    el("div.who", el("span.name", player.name), tag && el("span.tag", tag), el("span.quiet", notes.join(" · "))),
    row(player, match.game),
    el("span.left", el("b", player.left), el("span", say("left"))),
  );
}

export function drawTable({ match, players }) {
  const scored = Boolean(match.options.match);
  return [middle(match), el(`div.players.${players.length > 2 ? "many" : ""}`, players.map((player) => seat(player, match, scored)))];
}
