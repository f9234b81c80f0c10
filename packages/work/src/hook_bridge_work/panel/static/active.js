// Draws Active now: the calls that are held for approval, and the work that is running.

import { leadsTo, opens, UNFILTERED } from "./address.js";
import { element as el, show, toast } from "./dom.js";
import { badge, empty, folder, now, origin, took } from "./format.js";
import { approve } from "./server.js";
import { oneLine, what, why } from "./step.js";

const TITLE = document.title;
const SETTLING_MS = 800;
/** The codes of the held calls in order, each with when it came to its place. */
let places = new Map();

export function renderActive(active, held) {
  const waiting = active.filter((each) => each.status === "waiting").length;
  const unanswered = held.filter((each) => !each.is_approved).length;
  const counts = {
    active: active.length - waiting,
    "waiting in a harness": waiting,
    "held for approval": unanswered,
  };
  const parts = Object.entries(counts).filter(([, number]) => number);
  show("counts", parts.map(([name, number]) => `${number} ${name}`).join(", "));
  show("held-count", unanswered ? badge("waiting", `${unanswered} held`) : null);
  document.title = unanswered ? `(${unanswered}) ${TITLE}` : TITLE;
  notePlaces(held);
  const cards = [...new Set(active.map((each) => each.role))].sort().map((role) => {
    const rows = active.filter((each) => each.role === role).map(activeRow);
    return card({ "data-key": `role ${role}` }, role || "No role", rows);
  });
  if (held.length)
    cards.unshift(card({ "data-key": "held", id: "held" }, "Held for approval", held.map(heldRow)));
  show("active", cards.length ? cards : empty("p", "Nothing is running or waiting."));
}

const card = (attributes, title, rows) =>
  el("div.card", attributes, el("h3", {}, title, " ", el("span", {}, rows.length)), el("ul", {}, rows));

function activeRow(work) {
  const about = el("span.meta", {}, badge(work.status), el("span.grow", {}, origin(work)), took(work));
  const target = work.session ? opens(work) : leadsTo({ ...UNFILTERED, session: work.id });
  return el("li", { "data-key": work.id }, el("button.row", target, oneLine(work), about, why(work)));
}

/** Whoever approves must know what of the call they do not see. */
function caveat({ is_altered, command }) {
  if (is_altered) return "A part is masked or cut here.";
  return !command && "Its arguments and contents are not recorded.";
}

function heldRow({ code, summary, project, until, is_approved, step }) {
  const left = `${Math.max(1, Math.ceil((until - now()) / 60))} min left`;
  const label = is_approved ? "Approved" : "Approve";
  // The button stays when it has been pressed, and so does the focus.
  const attributes = {
    "data-approve": code,
    "aria-disabled": `${is_approved}`,
    "aria-describedby": `held-${code}`,
  };
  const next = is_approved && "Tell the agent to make the call again.";
  return el(
    "li",
    { "data-key": code },
    el(
      "span.body",
      { id: `held-${code}` },
      step ? el("code.whole", {}, what(step)) : el("span.whole", {}, summary),
      step && caveat(step) && el("span.meta", {}, `${caveat(step)} The conversation has the whole call.`),
      step && why(step),
      el(
        "span.meta",
        {},
        el("span.grow", { title: project }, `${step ? origin(step) : folder(project)} · ${code} · ${left}`),
      ),
    ),
    el("span.answer", {}, el("button.primary", attributes, label), el("span", { role: "status" }, next)),
  );
}

function notePlaces(held) {
  const before = [...places.keys()];
  places = new Map(
    held.map(({ code }, index) => [code, before[index] === code ? places.get(code) : performance.now()]),
  );
}

/** A call that slides under the pointer must not take a click that was meant for something else. */
export async function approvePressed(button, { byPointer }) {
  const code = button.dataset.approve;
  if (button.ariaDisabled === "true") return;
  const hasJustMoved = byPointer && performance.now() - places.get(code) < SETTLING_MS;
  const refusal = hasJustMoved
    ? "The list has just moved. Check the call, and press again."
    : await approve(code);
  if (refusal) toast(refusal);
  window.dispatchEvent(new Event("stale"));
}
