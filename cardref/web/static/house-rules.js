// The house rules of a game, asked in plain words. What can be chosen comes from the referee.
import { get, request, toast } from "./api.js";
import { button, el, fill, labelled, radios, select } from "./dom.js";
import { known, say } from "./words.js";

// Those that tables disagree on most are asked first, and the rest are folded away.
const FIRST = ["match", "target", "forced_swap", "strict_call", "fourth", "chance", "must_play"];
// A camera cannot see cards being drawn, and the others matter only beside another rule.
const ASKED = {
  refill: () => false,
  target: (rules) => rules.match === "points",
  insert_burn: (rules) => rules.insert,
  run_through: (rules) => rules.transparent !== "off",
  ban_helpers: (rules) => rules.finish_ban !== "",
  reset_on_out: (rules) => rules.play_on,
};

let asked;
export const games = () => (asked ??= get("games"));

function answer(name, value) {
  const key = `option.${name}.${value}`;
  return known(key) ? say(key) : typeof value === "boolean" ? say(value ? "yes" : "no") : String(value);
}

export function describeRules(options) {
  return Object.entries(options).map(([name, value]) => el("li", say(`option.${name}`), " ", el("b", answer(name, value))));
}

// Gives the form, and a function for the options that differ from the defaults.
export function houseRules(game, given, settings) {
  const rules = { ...game.defaults, ...given };
  const chosen = () => Object.fromEntries(Object.entries(rules).filter(([name, value]) => value !== game.defaults[name]));
  const [first, more, head] = [el("div.stack"), el("div.stack"), el("div")];
  const questions = new Map();

  const sets = () => [
    [say("rules.usual"), {}],
    ...Object.entries(game.presets).map(([name, options]) => [say(`preset.${name}`), options]),
    ...Object.entries(settings.house_rules).filter(([, set]) => set.game === game.name).map(([name, set]) => [name, set.options]),
  ];

  function refresh() {
    for (const [name, node] of questions) node.hidden = !(ASKED[name]?.(rules) ?? true);
    const same = ([, options]) => Object.entries({ ...game.defaults, ...options }).every(([name, value]) => rules[name] === value);
    const picked = head.querySelector("select");
    if (!sets()[picked.value] || !same(sets()[picked.value])) picked.value = sets().findLastIndex(same);
  }

  function question(name) {
    const set = (value) => refresh((rules[name] = value));
    const choices = game.choices[name].toSorted((a, b) => (typeof a === "boolean" ? b - a : 0));
    if (choices.length) return radios(name, say(`option.${name}`), choices.map((value) => [value, answer(name, value)]), rules[name], set);
    const counted = typeof rules[name] === "number";
    const input = el("input", { name, type: counted ? "number" : "text", min: 0, value: rules[name] });
    input.oninput = () => set(counted ? Number(input.value) : input.value.trim());
    return labelled(say(`option.${name}`), input);
  }

  function drawQuestions() {
    for (const name in rules) questions.set(name, question(name));
    fill(first, FIRST.map((name) => questions.get(name)));
    fill(more, Object.keys(rules).filter((name) => !FIRST.includes(name)).map((name) => questions.get(name)));
    refresh();
  }

  function drawSets() {
    const onchange = ({ target }) => drawQuestions(Object.assign(rules, game.defaults, sets()[target.value][1]));
    const list = select([...sets().map(([label], index) => [index, label]), [-1, say("rules.own")]], -1, { name: "preset", onchange });
    list.lastChild.disabled = true;
    fill(head, labelled(say("rules"), list));
  }

  const name = el("input", { maxLength: 100, placeholder: say("rules.name"), "aria-label": say("rules.name") });
  async function save() {
    if (!name.value.trim()) return name.focus();
    const house_rules = { ...settings.house_rules, [name.value.trim()]: { game: game.name, options: chosen() } };
    Object.assign(settings, (await request("PATCH", "settings", { house_rules })).settings);
    refresh(drawSets());
    toast(say("saved"));
  }
  name.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or it would start the match
    save();
  };

  drawQuestions(drawSets());
  const folded = el("details", el("summary", say("rules.more")), el("div.stack", more, el("div.row", name, button(say("rules.save"), save))));
  return { node: el("div.stack", head, first, folded), chosen };
}
