// The list of past matches.
import { get } from "./api.js";
import { button, el } from "./dom.js";
import { jobList } from "./jobs.js";
import { dropZone } from "./upload.js";
import { date, say } from "./words.js";

const PAGE = 30;

export function outcome({ winner, status, state }) {
  if (winner !== null) return `★ ${say("outcome.won", { name: winner })}`;
  return say(status === "drawn" ? "outcome.drawn" : `outcome.${state}`);
}

function row(match) {
  const notes = [say(`game.${match.game}`), date(match.started), say("moves.count", { n: match.moves }), match.has_video && say("video")];
  return el("li", el(
    "a",
    { href: `#match/${match.id}` },
    el("span", el("b", match.players.join(" – ")), el("small.quiet", notes.filter(Boolean).join(" · "))),
    el(`span.outcome.${match.winner === null ? "quiet" : "won"}`, outcome(match)),
  ));
}

export async function historyPage(signal) {
  const list = el("ol.matches", { id: "matches" });
  const none = el("p.quiet", say("history.none"));
  const more = button(say("history.more"), () => load(list.children.length));

  async function load(offset) {
    const { total, matches } = await get("matches", { limit: PAGE, offset });
    if (!offset) list.replaceChildren();
    list.append(...matches.map(row));
    more.hidden = list.children.length >= total;
    none.hidden = total > 0;
  }

  await load(0);
  return el("div.page.narrow", el("h1", say("page.history")), dropZone(), jobList(["upload"], signal, () => load(0)).node, none, list, more);
}
