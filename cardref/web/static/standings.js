// The standings, and one player's figures over time.
import { get, query } from "./api.js";
import { el, fill, panel, radios } from "./dom.js";
import { games } from "./house-rules.js";
import { plot } from "./plot.js";
import { number, say } from "./words.js";

const COLUMNS = ["won", "played", "drawn", "lost", "fouls", "pace", "reaction"];
const PLOTTED = 100;

export async function standingsPage() {
  const [content, figures] = [el("div.stack"), el("div", { id: "figures" })];

  async function showPlayer(player, game) {
    const matches = (await get("figures", { player, game })).slice(-PLOTTED);
    for (const name of content.querySelectorAll("tbody button")) name.ariaPressed = String(name.textContent === player);
    const plots = ["pace", "reaction", "fouls"].map((figure) => plot(matches, figure));
    fill(figures, panel(player, el("div.plots", plots), el("p.quiet", say("plot.legend"))));
  }

  async function show(game) {
    const rows = await get("standings", { game });
    if (!rows.length) return fill(content, el("p.quiet", say("history.none")));
    const row = (standing) => el(
      "tr",
      el("th", { scope: "row" }, el("button.plain", { type: "button", onclick: () => showPlayer(standing.name, game) }, standing.name)),
      COLUMNS.map((column) => el("td", number(standing[column], column === "reaction" ? 2 : 1))),
    );
    const head = el("tr", el("th", say("player")), COLUMNS.map((column) => el("th", say(`figure.${column}`))));
    fill(
      content,
      el("div.panel.scrolls", el("table", { id: "standings" }, el("thead", head), el("tbody", rows.map(row)))),
      figures,
      el("div.row", el("a.button", { href: query("/api/standings.csv", { game }), download: "" }, say("export.csv"))),
    );
    await showPlayer(rows[0].name, game);
  }

  const choices = [["", say("game.all")], ...(await games()).map(({ name }) => [name, say(`game.${name}`)])];
  await show("");
  return el("div.page", el("h1", say("page.standings")), radios("game", say("game"), choices, "", show), content);
}
