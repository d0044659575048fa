// The page for starting a match, or going on with one that was cut short.
import { get, request } from "./api.js";
import { consentSettled } from "./consent.js";
import { confirmed } from "./dialog.js";
import { button, el } from "./dom.js";
import { board } from "./link.js";
import { matchForm } from "./match-form.js";
import { complaints, livePicture } from "./picture.js";
import { isOver } from "./play.js";
import { date, say } from "./words.js";

export const canResume = (summary) => summary.has_log && summary.state !== "live";

// Makes way for another match, and goes to it.
async function takeUp(path, body) {
  if (board.moves.length && !isOver(board) && !(await confirmed(say("end.sure"), say("end")))) return;
  await request("POST", path, body);
  location.hash = "play";
}

export const resume = (summary) => takeUp(`matches/${summary.id}/resume`);

function offerToResume(last) {
  if (last?.state !== "interrupted" || !canResume(last) || isOver(last) || !last.moves) return null;
  const about = `${say(`game.${last.game}`)} · ${last.players.join(", ")} · ${date(last.started)}`;
  return el("aside.banner", el("p", el("b", say("resume.offer")), " ", about), button(say("resume"), () => resume(last), "primary"));
}

export async function newMatchPage(signal) {
  const start = async (match) => (await consentSettled()) && takeUp("match", match);
  const [form, { matches }] = await Promise.all([matchForm(say("start"), start), get("matches", { limit: 5 })]);
  const picture = livePicture(signal);
  picture.append(el("span.badge.first-seat", { "aria-hidden": "true" }, "1"));
  return el(
    "div.page.broad",
    el("h1", say("page.new")),
    offerToResume(matches.find((match) => match.moves)),
    el("div.columns.setting-up", el("div.panel", form), el("div.stack.sticky", picture, complaints(signal))),
  );
}
