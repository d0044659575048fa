// The page for choosing the camera and checking what it sees.
import { get, request } from "./api.js";
import { deckCheck } from "./deck.js";
import { button, el, panel, redraw } from "./dom.js";
import { board, onBoard } from "./link.js";
import { invite } from "./pairing.js";
import { complaints, livePicture } from "./picture.js";
import { say } from "./words.js";

function pluggedIn(signal) {
  const list = el("div.stack", { id: "cameras" });
  let names = null;

  function draw() {
    const current = board.camera.kind === "camera" && board.camera.name;
    const choice = (name) =>
      el("button.option", { type: "button", "aria-pressed": name === current, onclick: () => request("PUT", "camera", { name }) }, name);
    if (names) redraw(list, [names, current], () => (names.length ? names.map(choice) : el("p.quiet", say("cameras.none"))));
  }

  const look = () => get("cameras").then((found) => draw((names = found)), () => {});
  const timer = setInterval(look, 3000);
  signal.addEventListener("abort", () => clearInterval(timer));
  onBoard(draw, signal);
  look();
  return list;
}

function stream() {
  const url = el("input", { required: true, autocomplete: "off", spellcheck: false, placeholder: "rtsp://…", "aria-label": say("stream.address") });
  async function onsubmit(event) {
    event.preventDefault();
    await request("PUT", "camera", { url: url.value });
    url.value = ""; // it may hold a password
  }
  return el("details", el("summary", say("stream")), el("form.row", { onsubmit }, url, el("button", say("stream.connect"))));
}

export async function cameraPage(signal) {
  const { local } = await get("network");
  const current = el("p.quiet", { id: "source" });
  onBoard(({ camera }) => (current.textContent = camera.kind ? say("camera.current", { name: camera.kind === "phone" ? say("phone") : camera.name }) : ""), signal);
  const choices = board.camera.kind === "demo" ? panel(say("camera.choose"), el("p", say("demo"))) : [
    panel(
      say("camera.choose"),
      pluggedIn(signal),
      local ? [button(say("phone.use"), () => invite("camera"), "option"), stream()] : el("a.button", { href: "phone.html" }, say("phone.this")),
    ),
    await deckCheck(signal),
  ];
  return el(
    "div.page",
    el("h1", say("page.camera")),
    el("div.columns", el("div.stack", choices), el("div.stack.sticky.first", livePicture(signal), complaints(signal), current)),
  );
}
