// The frame round every page: the menu, the notice, and which page the address names.
import { Refusal } from "./api.js";
import { cameraPage } from "./camera.js";
import { byId, el, fill, select } from "./dom.js";
import { historyPage } from "./history.js";
import { board, onBoard } from "./link.js";
import { newMatchPage } from "./new-match.js";
import { pastMatchPage } from "./past-match.js";
import { playPage } from "./play.js";
import { settingsPage } from "./settings.js";
import { standingsPage } from "./standings.js";
import { soundSwitch } from "./voice.js";
import { chooseLanguage, language, LANGUAGES, say } from "./words.js";

const MENU = { play: playPage, new: newMatchPage, camera: cameraPage, history: historyPage, standings: standingsPage, settings: settingsPage };
const PAGES = new Map(Object.entries({ ...MENU, match: pastMatchPage }));
const main = document.querySelector("main");
const links = Object.keys(MENU).map((name) => el("a", { href: `#${name}` }, say(`page.${name}`)));
let open = null;

function wanted() {
  const [name, ...rest] = location.hash.slice(1).split("/");
  return PAGES.has(name) && name !== "play" ? [name, ...rest] : [board.match ? "play" : "new"];
}

async function show() {
  const [name, ...rest] = wanted();
  open?.left.abort();
  const { left } = (open = { name, left: new AbortController() });
  for (const link of links) link.ariaCurrent = link.hash === `#${name === "match" ? "history" : name}` ? "page" : null;
  let content;
  try {
    content = await PAGES.get(name)(left.signal, ...rest);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    content = el("p.page.refusal", error.message);
  }
  if (left.signal.aborted) return;
  fill(main, content).dataset.page = name;
  scrollTo(0, 0);
  if (!document.querySelector("dialog[open]")) main.focus({ preventScroll: true });
}

function notice({ offline, notice, camera, match }) {
  if (offline) return say("offline");
  // Until a match is on, the picture itself says why there is none.
  if (camera.condition === "live" || camera.condition === "ended") return notice;
  return match && notice && say(`camera.${camera.condition}`);
}

// A screen that is only looked at would go dark.
let wakeLock = null;
function stayAwake() {
  if (!board?.match || document.hidden) wakeLock = void wakeLock?.then((lock) => lock?.release());
  else wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
}

document.documentElement.lang = language;
document.querySelector("nav").append(...links);
const languages = Object.entries(LANGUAGES).map(([code, words]) => [code, words.language]);
const onchange = ({ target }) => chooseLanguage(target.value);
byId("switches").append(soundSwitch, select(languages, language, { id: "language", "aria-label": say("language.label"), onchange }));
document.addEventListener("visibilitychange", stayAwake);
addEventListener("hashchange", () => board && show());
onBoard((news) => {
  const text = notice(news) || "";
  if (byId("notice").textContent !== text) Object.assign(byId("notice"), { textContent: text, hidden: !text });
  links[0].hidden = !news.match;
  stayAwake();
  if (wanted()[0] !== open?.name) show();
});
