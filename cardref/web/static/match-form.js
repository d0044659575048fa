// The form that describes a match: the game, who sits where, and the house rules.
import { get, Refusal } from "./api.js";
import { button, el, fill, radios } from "./dom.js";
import { games, houseRules } from "./house-rules.js";
import { say } from "./words.js";

function seats(names, [fewest, most], roster) {
  const node = el("div.stack");
  names.splice(most);
  while (names.length < fewest) names.push("");

  function draw(focus) {
    const seat = (name, index) => {
      const label = say("seat", { n: index + 1 });
      const oninput = ({ target }) => (names[index] = target.value);
      const remove = () => draw(names.splice(index, 1) && 0);
      return el(
        "div.seat",
        el("span.badge", { "aria-hidden": "true" }, index + 1),
        el("input", { name: "player", value: name, placeholder: label, "aria-label": label, maxLength: 40, list: "roster", autocomplete: "off", oninput }),
        names.length > fewest && el("button.plain", { type: "button", onclick: remove, "aria-label": say("remove") }, "✕"),
      );
    };
    fill(node, names.map(seat), el(
      "div.row",
      button(say(names.length > 2 ? "seats.turn" : "seats.swap"), () => draw(names.unshift(names.pop()) && 0)),
      names.length < most && button(say("seats.add"), () => draw(names.push("") - 1)),
    ));
    node.querySelectorAll("input")[focus]?.focus();
  }

  draw();
  const known = el("datalist", { id: "roster" }, roster.map((name) => new Option(name)));
  return el("fieldset", el("legend", say("players")), el("p.quiet", say("seats.order")), node, known);
}

// It starts as the last match was. `onSubmit` gets the body of POST /api/match.
export async function matchForm(action, onSubmit) {
  const [all, { settings }, { matches: [last] }] = await Promise.all([games(), get("settings"), get("matches", { limit: 1 })]);
  const lastOptions = last ? (await get(`matches/${last.id}`)).options : {};
  const names = last?.players.map((name) => (/^p\d$/.test(name) ? "" : name)) ?? [];
  const [seating, asked] = [el("div"), el("div")];
  const refusal = el("p.refusal", { id: "refusal", role: "alert" });
  const start = el("button.primary.large", action);
  let game, rules;

  function choose(name) {
    game = all.find((each) => each.name === name);
    rules = houseRules(game, name === last?.game ? lastOptions : {}, settings);
    fill(seating, seats(names, game.players, settings.roster));
    fill(asked, rules.node);
  }

  async function onsubmit(event) {
    event.preventDefault();
    const players = names.map((name, index) => name.trim() || say("seat", { n: index + 1 }));
    refusal.textContent = new Set(players).size < players.length ? say("seats.twice") : "";
    if (refusal.textContent) return;
    start.disabled = true;
    try {
      await onSubmit({ game: game.name, players, options: rules.chosen() });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal.textContent = error.message;
    } finally {
      start.disabled = false;
    }
  }

  choose(last?.game ?? all[0].name);
  const tiles = all.map(({ name }) => [name, [el("b", say(`game.${name}`)), el("small", say(`game.${name}.about`))]]);
  const picker = radios("game", say("game"), tiles, game.name, choose);
  picker.classList.add("tiles");
  return el("form.halves", { id: "setup", onsubmit }, el("div.stack", picker, seating), el("div.stack", asked, el("div.submit", refusal, start)));
}
