// One recorded match: its replay, its moves, and what can be done with it.
import { get, query, request } from "./api.js";
import { challenge } from "./challenge.js";
import { confirmed, dialog } from "./dialog.js";
import { button, el, select } from "./dom.js";
import { outcome } from "./history.js";
import { describeRules, games, houseRules } from "./house-rules.js";
import { jobList } from "./jobs.js";
import { keyed } from "./keys.js";
import { moveList } from "./moves.js";
import { canResume, resume } from "./new-match.js";
import { isOver } from "./play.js";
import { replay } from "./replay.js";
import { date, language, say } from "./words.js";

async function judgeAgain({ summary, options }) {
  const [all, { settings }] = await Promise.all([games(), get("settings")]);
  const rules = houseRules(all.find(({ name }) => name === summary.game), options, settings);
  const judged = await dialog(say("judge"), (close) => {
    async function onsubmit(event) {
      event.preventDefault();
      event.submitter.disabled = true;
      await request("POST", `matches/${summary.id}/judge`, { options: rules.chosen() }).finally(() => (event.submitter.disabled = false));
      close(true);
    }
    return el("form.stack", { onsubmit }, el("p.quiet", say("judge.how")), rules.node, el("button.primary", say("judge")));
  });
  if (judged) location.hash = `match/${summary.id}/${summary.revisions + 1}`;
}

function actions(past, jobs) {
  const { summary, revision, video } = past;
  const path = `matches/${summary.id}`;
  const remove = (what, suffix, then) =>
    button(say(what), async () => (await confirmed(say(`${what}.sure`), say(what))) && request("DELETE", path + suffix).then(then), "danger");
  return el(
    "div.row",
    canResume(summary) && button(say(isOver(summary) ? "reopen" : "resume"), () => resume(summary)),
    summary.has_log && button(say("judge"), () => judgeAgain(past)),
    el("a.button", { href: query(`/api/${path}/record`, { revision }), download: "" }, say("export.record")),
    video.length > 0 && button(say("export.video"), () => request("POST", query(`${path}/annotated`, { revision })).then(jobs.refresh)),
    video.length > 0 && remove("delete.video", "/video", () => dispatchEvent(new Event("hashchange"))),
    remove("delete", "", () => (location.hash = "history")),
  );
}

function revisions({ summary, revision }) {
  const numbers = Array.from({ length: summary.revisions }, (_, index) => [index + 1, say("revision", { n: index + 1 })]);
  const onchange = ({ target }) => (location.hash = `match/${summary.id}/${target.value}`);
  return numbers.length > 1 && select(numbers, revision, { id: "revision", "aria-label": say("revisions"), onchange });
}

export async function pastMatchPage(signal, id, revision) {
  const past = await get(`matches/${encodeURIComponent(id)}`, { lang: language, revision });
  const { summary, moves, options, video } = past;
  const list = el("ol.moves", { id: "moves", "aria-label": say("moves") });
  let current = moves[0];

  function follow(move) {
    current = move ?? moves[0];
    [...list.children].forEach((row, index) => row.classList.toggle("current", moves[index] === move));
  }

  const player = video.length > 0 && replay(video, moves, follow);
  moveList(list, (move) => (player ? player.seek((current = move)) : challenge(id, move)))(moves);
  const jobs = jobList(["export"], signal);
  const rules = describeRules(options);
  return el(
    "div.page",
    el("div.heading", el("h1", summary.players.join(" – ")), el("span.outcome.won", outcome({ ...summary, ...past.result })), revisions(past)),
    el("p.quiet", [say(`game.${summary.game}`), date(summary.started)].join(" · ")),
    el(
      "div.columns.replay",
      el(
        "div.stack",
        player ? player.node : el("p.waiting", say(summary.state === "live" && summary.has_video ? "video.later" : "video.none")),
        player && current && el("div.row", keyed("C", say("challenge.this"), () => challenge(id, current))),
      ),
      el("div.stack", list, rules.length > 0 && el("ul.rules", { id: "rules" }, rules)),
    ),
    jobs.node,
    actions(past, jobs),
  );
}
