// The page for what the household has chosen: video, the roster, house rules and other screens.
import { get, request, toast } from "./api.js";
import { confirmed } from "./dialog.js";
import { button, el, fill, labelled, panel, radios, select } from "./dom.js";
import { invite } from "./pairing.js";
import { gigabytes, say } from "./words.js";

async function change(changes) {
  const household = await request("PATCH", "settings", changes);
  toast(say("saved"));
  return household;
}

function video({ settings, video_bytes }) {
  const usage = el("div.stack");
  const showUsage = (household) => {
    const budget = household.settings.video_budget_gb * 1e9;
    const text = say("budget.used", { used: gigabytes(household.video_bytes), budget: gigabytes(budget) });
    fill(usage, el("meter", { max: budget, value: household.video_bytes, "aria-hidden": "true" }), el("p.quiet", text));
  };
  showUsage({ settings, video_bytes });
  const budget = el("input", { type: "number", min: 0.1, max: 100000, step: "any", required: true, value: settings.video_budget_gb });
  budget.onchange = () => budget.reportValidity() && change({ video_budget_gb: budget.valueAsNumber }).then(showUsage);

  let kept = settings.delete_video_after_days ?? "";
  const spans = [...new Set([7, 30, 90, 365, kept].filter(Boolean))].map((n) => [n, say("days", { n })]);
  const days = select([["", say("days.never")], ...spans], kept);
  days.onchange = async () => {
    const n = Number(days.value) || null;
    if (n && !(await confirmed(say("days.sure", { n }), say("delete.video")))) return (days.value = kept);
    showUsage(await change({ delete_video_after_days: n }));
    kept = days.value;
  };
  const answers = [["yes", say("consent.yes")], ["no", say("consent.no")]];
  return panel(
    say("video"),
    radios("keep", say("consent"), answers, settings.keep_video, (keep_video) => change({ keep_video })),
    el("p.quiet", say("video.about")),
    labelled(say("budget"), budget), usage, labelled(say("days.label"), days),
  );
}

// Names that can each be struck from a setting. `without(name)` gives the change.
function saved(title, names, without) {
  const chip = (name) => {
    const onclick = () => change(without(name)).then(() => node.remove());
    const node = el("li.chip", name, el("button.plain", { type: "button", onclick, "aria-label": `${say("remove")}: ${name}` }, "✕"));
    return node;
  };
  return panel(say(title), el("p.quiet", say(`${title}.about`)), el("ul.row", names.map(chip)));
}

function screens() {
  const node = el("div.row");
  async function draw() {
    const { on, local } = await get("network");
    fill(node, !local ? say("refusal.not-local") : [
      button(say("pair.dashboard"), () => invite("dashboard").then(draw)),
      on && button(say("network.off"), () => request("PUT", "network", { on: false }).then(draw), "danger"),
    ]);
  }
  draw();
  return panel(say("network"), el("p.quiet", say("network.about")), node);
}

export async function settingsPage() {
  const household = await get("settings");
  let { roster, house_rules } = household.settings;
  const withoutRules = (name) => Object.fromEntries(Object.entries(house_rules).filter(([each]) => each !== name));
  return el("div.page", el("h1", say("page.settings")), el("div.columns", video(household), el(
    "div.stack",
    screens(),
    saved("roster", roster, (name) => ({ roster: (roster = roster.filter((each) => each !== name)) })),
    saved("rules.saved", Object.keys(house_rules), (name) => ({ house_rules: (house_rules = withoutRules(name)) })),
  )));
}
