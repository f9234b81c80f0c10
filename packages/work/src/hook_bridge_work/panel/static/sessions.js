// Draws the list of sessions.

import { chooses } from "./address.js";
import { element as el, show } from "./dom.js";
import { badge, folder, pager, when } from "./format.js";
import { oneLine } from "./step.js";

const list = document.getElementById("sessions");
let page;

export const titleOf = (session) => (session.harness ? session.role : session.name);

export function renderSessions({ sessions, session, latest, session_pages }, choices) {
  const row = (id, ...content) => {
    const current = { "aria-current": id === (session?.id ?? choices.session ?? "") ? "true" : null };
    return el(
      "li",
      { "data-key": id },
      el("button.row", { ...chooses({ session: id }), ...current }, content),
    );
  };
  const rows = sessions.map((each) => {
    const isIdle = each.status === "active" && each.harness && each.turn_ended >= each.heartbeat;
    return row(
      each.id,
      el(
        "span.line",
        {},
        el("b.grow", { title: titleOf(each) }, titleOf(each)),
        badge(isIdle ? "idle" : each.status),
      ),
      el("span.meta", {}, el("span.grow", { title: each.project }, folder(each.project)), when(each.started)),
      el(
        "span.meta",
        {},
        latest[each.id] ? oneLine(latest[each.id]) : el("span.grow", {}),
        el("code.id", {}, each.id.slice(0, 8)),
      ),
    );
  });
  show("sessions", row("", el("b", {}, "All sessions")), rows);
  show("session-pages", pager(session_pages, chooses));
  if (page !== (page = choices.sessions)) list.scrollTop = 0;
}
