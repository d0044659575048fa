// The form for a new match. Its house rules come from the referee's own description of them.
import { byId, element } from "./dom.js";

const form = byId("setup");
let seated = null;

export function offerSetup(board) {
  const names = board.players.map((player) => player.name);
  if (JSON.stringify(names) === seated) return;
  seated = JSON.stringify(names);
  names.forEach((name, seat) => (form.elements.player[seat].value = name));
  form.hidden = names.length > 0;
}

function field([name, option]) {
  const input = option.enum
    ? element("select", { name }, ...option.enum.map((value) => new Option(value)))
    : option.type === "boolean"
      ? element("input", { name, type: "checkbox", checked: option.default })
      : element("input", { name, type: "number", min: option.minimum, value: option.default, required: true });
  return element("label", {}, option.description, input);
}

const chosen = (input) => ({ checkbox: input.checked, number: input.valueAsNumber })[input.type] ?? input.value;

byId("new-match").onclick = () => {
  form.hidden = !form.hidden;
  form.elements.player[0].focus();
};

form.onsubmit = async (event) => {
  event.preventDefault();
  const inputs = [...byId("options").querySelectorAll("[name]")];
  const response = await fetch("/api/match", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({
      players: new FormData(form).getAll("player"),
      options: Object.fromEntries(inputs.map((input) => [input.name, chosen(input)])),
    }),
  });
  byId("refusal").textContent = response.ok ? "" : (await response.json()).detail;
  form.hidden = response.ok;
};

fetch("/api/options")
  .then((response) => response.json())
  // A camera cannot see cards being drawn, so it has no use for `refill`.
  .then(({ properties: { refill, ...options } }) => byId("options").append(...Object.entries(options).map(field)));
