// Asks, once, whether video may be kept.
import { get, request } from "./api.js";
import { dialog } from "./dialog.js";
import { button, el, fill } from "./dom.js";
import { number, say } from "./words.js";

function question(settings, answered) {
  // A full disk, which cannot take the answer, must not stop the game.
  const answer = (keep_video) => () => request("PATCH", "settings", { keep_video }).finally(() => answered(true));
  return [
    el("p", say("consent.text", { budget: number(settings.video_budget_gb) })),
    el("div.row", button(say("consent.yes"), answer("yes")), button(say("consent.no"), answer("no"))),
  ];
}

// False if the question was put and closed unanswered.
export async function consentSettled() {
  const { settings } = await get("settings");
  return settings.keep_video !== "unasked" || Boolean(await dialog(say("consent"), (close) => question(settings, close)));
}

// For a match that was not started on the page.
export function consentBanner() {
  const banner = el("aside.banner", { hidden: true });
  get("settings").then(({ settings }) => {
    banner.hidden = settings.keep_video !== "unasked";
    if (!banner.hidden) fill(banner, el("b", say("consent")), question(settings, () => banner.remove()));
  });
  return banner;
}
