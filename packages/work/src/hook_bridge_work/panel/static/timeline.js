// Draws the timeline, and brings the user to the right place in it.

import { leadsTo } from "./address.js";
import { element as el, show } from "./dom.js";
import { code, empty, end, pager, statusName } from "./format.js";
import { titleOf } from "./sessions.js";
import { stepRow } from "./step.js";

const list = document.getElementById("timeline");
const title = document.getElementById("timeline-title");
let isWanted = false;
let place;

/** Move the focus to the timeline, once it shows what is being chosen. */
export function goToTimeline() {
  isWanted = true;
}

export function renderTimeline({ steps, session, statuses, pages, facets }, choices) {
  const id = session?.id ?? choices.session;
  const counts = Object.entries(statuses).map(([status, number]) => `${number} ${statusName(status)}`);
  const subject = [session && titleOf(session), id?.slice(0, 8), counts.join(", ")];
  show("subject", id ? subject.filter(Boolean).join(" · ") : "all sessions");
  show("leave", id && el("button.link", leadsTo({ session: "" }), "All sessions"));
  const span = id && {
    from: Math.min(...steps.map((each) => each.started)),
    to: Math.max(...steps.map(end)),
  };
  const nothing = facets.project.length ? empty("li", "No step matches.") : firstSteps();
  show("timeline", steps.length ? steps.map((each) => stepRow(each, span)) : nothing);
  show("pages", pager(pages, leadsTo));
  arrive(choices);
}

const firstSteps = () =>
  empty(
    "li",
    el("b", {}, "Nothing is recorded yet"),
    ["In a project, run ", code("hook-bridge protect"), ", then start an agent."],
    [" Or try ", code("hook-bridge work run --role QA -- sleep 9"), "."],
  );

/** Another list is shown from its top, or from the step that was asked for. */
function arrive({ sessions, view, ...choices }) {
  const isNew = place !== (place = JSON.stringify(choices));
  if (!isNew && !isWanted) return;
  list.scrollTop = 0;
  const row = [...list.children].find((each) => choices.step && each.dataset.key.startsWith(choices.step));
  if (row?.querySelector("summary")) {
    row.firstChild.open = true;
    row.querySelector("summary").focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
  } else if (isWanted) {
    title.focus({ preventScroll: true });
    const { top } = title.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) title.scrollIntoView();
  }
  isWanted = false;
}
