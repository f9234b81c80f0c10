// Draws a view. An element with `data-set` changes those filters when it is pressed.

import { element as el, show } from "./dom.js";

const now = () => Date.now() / 1000;
const end = (work) => work.ended ?? now();
const folder = (path) => path.split(/[\\/]/).findLast(Boolean) ?? path;
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const badge = (status) => el("span.badge", { "data-status": status }, status);
const sets = (filters) => ({ "data-set": JSON.stringify(filters) });
const empty = (tag, ...text) => el(`${tag}.empty`, { "data-key": "empty" }, text);
const code = (text) => el("code", {}, text);

export function render(view, filters) {
  renderActive(view);
  renderSessions(view, filters);
  renderTimeline(view, filters);
  renderDenials(view);
  renderLatency(view);
}

function duration(seconds) {
  if (seconds < 0.01) return `${(Math.max(seconds, 0) * 1000).toFixed(1)} ms`;
  if (seconds < 1) return `${Math.floor(seconds * 1000)} ms`;
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 60) return `${Math.floor(seconds)} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} m ${Math.floor(seconds % 60)} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} m`;
}

const CLOCK = new Intl.DateTimeFormat([], { timeStyle: "medium", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat([], { month: "short", day: "numeric" });
const MOMENT = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "medium" });

function when(seconds) {
  const date = new Date(seconds * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  return el("time", { title: MOMENT.format(date) }, (isToday ? CLOCK : DAY).format(date));
}

function what(work) {
  const inside = `${work.project}/`;
  const short = (path) => (path.startsWith(inside) ? path.slice(inside.length) : path);
  return work.command || [work.name, ...(work.paths ?? []).map(short)].join(" ");
}

const origin = (work) => `${work.harness || "command"} · ${folder(work.project)}`;

/** What observed rules would have done: pairs of a rule and what it says. */
const observed = (hooks) =>
  hooks
    .flatMap((each) => each.rules ?? [])
    .filter((rule) => rule.observed)
    .map((rule) => [rule.id, `Observed: would ${rule.outcome}. ${rule.reason ?? ""}`]);

/** Why it was denied, held or failed: pairs of who says so and what they say. */
function reasons(step) {
  const outcome = { denied: "deny", waiting: "ask" }[step.status];
  const hooks = (step.hooks ?? []).filter((each) => each.error || each.outcome === outcome);
  const found = hooks.map((each) => [each.hook, each.error ?? each.reason ?? each.outcome]);
  if (step.status === "denied" && !hooks.some((each) => each.outcome === "deny")) {
    // A verdict that the harness could not honour became this denial.
    const degraded = step.hooks.filter((each) => ["ask", "modify"].includes(each.outcome));
    found.push(...degraded.map((each) => [each.hook, each.reason ?? each.outcome]));
    found.push(...step.degradations.map((each) => [null, each]));
  }
  found.push(...observed(step.hooks ?? []));
  if (step.error) found.push([null, step.error]);
  else if (step.exit_code) found.push([null, `Exit code ${step.exit_code}`]);
  return found;
}

const why = (step) =>
  reasons(step).map(([hook, text]) =>
    el("span.why", { "data-status": step.status }, text, hook && [" ", code(hook)]),
  );

function renderActive({ active }) {
  const waiting = active.filter((each) => each.status === "waiting").length;
  const counts = `${active.length - waiting} active${waiting ? `, ${waiting} waiting for approval` : ""}`;
  show("counts", active.length ? counts : null);
  const roles = [...new Set(active.map((each) => each.role))].sort();
  const cards = roles.map((role) => {
    const own = active.filter((each) => each.role === role);
    const title = el("h3", {}, role || "No role", " ", el("span", {}, own.length));
    return el("div.card", { "data-key": role }, title, el("ul", {}, own.map(activeRow)));
  });
  show("active", cards.length ? cards : empty("p", "Nothing is running or waiting."));
}

function activeRow(work) {
  return el(
    "li",
    { "data-key": work.id },
    el(
      "button.row",
      sets({ session: work.session ?? work.id }),
      el("code.what", { title: what(work) }, what(work)),
      el("span.meta", {}, badge(work.status), el("span.grow", {}, origin(work)), took(work)),
      why(work),
    ),
  );
}

const took = (work) => el("span.took", {}, duration(end(work) - work.started));
const titleOf = (session) => (session.harness ? session.role : session.name);

function renderSessions({ sessions }, filters) {
  const row = (id, ...content) => {
    const current = { "aria-current": id === (filters.session ?? "") ? "true" : null };
    const button = el("button.row", { ...sets({ session: id }), ...current }, content);
    return el("li", { "data-key": id }, button);
  };
  const rows = sessions.map((each) => {
    const isIdle = each.status === "active" && each.harness && each.turn_ended >= each.heartbeat;
    return row(
      each.id,
      el("span.line", {}, el("b.grow", {}, titleOf(each)), badge(isIdle ? "idle" : each.status)),
      el("span.meta", {}, el("span.grow", {}, folder(each.project)), when(each.started)),
    );
  });
  show("sessions", row("", el("b", {}, "All sessions")), rows);
}

function renderTimeline({ steps, sessions, older, facets }, filters) {
  const session = sessions.find((each) => each.id === filters.session);
  const subject = session && `${titleOf(session)} · ${session.id.slice(0, 8)}`;
  show("subject", subject ?? (filters.session ? filters.session.slice(0, 8) : "all sessions"));
  const span = filters.session && {
    from: Math.min(...steps.map((each) => each.started)),
    to: Math.max(...steps.map(end)),
  };
  const nothing = facets.project.length
    ? empty("li", "No step matches.")
    : empty(
        "li",
        el("b", {}, "Nothing is recorded yet"),
        ["In a project, run ", code("hook-bridge init"), " and ", code("hook-bridge install")],
        [", then start an agent. Or try ", code("hook-bridge work run --role QA -- sleep 9"), "."],
      );
  show("timeline", steps.length ? steps.map((each) => stepRow(each, span)) : nothing);
  show(
    "pages",
    filters.before && el("button", { "data-key": "newest", ...sets({ before: "" }) }, "Newest"),
    older && el("button", { "data-key": "older", ...sets({ before: older }) }, "Older"),
  );
}

function stepRow(step, span) {
  const about = [step.role, step.kind !== "event" && step.work_class, !span && origin(step)];
  const summary = el(
    "summary",
    {},
    when(step.started),
    badge(step.status),
    el(
      "span.body",
      {},
      el("code.what", {}, step.parent && "↳ ", what(step)),
      el("span.meta", {}, el("span.grow", {}, about.filter(Boolean).join(" · "))),
      span && bar(step, span),
      why(step),
    ),
    took(step),
  );
  return el("li", { "data-key": step.id }, el("details", {}, summary, details(step)));
}

function bar(step, { from, to }) {
  const share = (seconds) => `${(100 * seconds) / (to - from || 1)}%`;
  const style = { left: share(step.started - from), width: share(end(step) - step.started) };
  return el("span.track", {}, el("span", { "data-status": step.status, style }));
}

function details(step) {
  const hooks = step.hooks.map((each) =>
    el(
      "p",
      {},
      [code(each.hook), ` on ${each.event}: `, el("b", {}, each.outcome)],
      `, in ${duration(each.seconds)}`,
      (each.error ?? each.reason) && el("span.said", {}, each.error ?? each.reason),
      observed([each]).map(([rule, text]) => el("span.said", {}, text, " ", code(rule))),
    ),
  );
  const toSession = { ...sets({ session: step.session }), title: "Show its timeline" };
  const facts = {
    [step.kind === "work" || step.kind === "event" ? "Name" : "Tool"]: step.name,
    Command: step.command && code(step.command),
    Paths: step.paths.length > 0 && code(step.paths.join("\n")),
    Started: MOMENT.format(step.started * 1000),
    Project: step.project,
    "Changes files": step.file_change_expected && "expected",
    "Exit code": step.exit_code?.toString(),
    Error: step.error,
    Hooks: hooks.length > 0 && hooks,
    Degraded: step.degradations.join("\n"),
    Session: el("button.link", toSession, step.session),
  };
  const given = Object.entries(facts).filter(([, value]) => value);
  const pair = ([name, value]) => [
    el("dt", { "data-key": name }, name),
    el("dd", { "data-key": name }, value),
  ];
  return el("dl", {}, given.map(pair));
}

function renderDenials({ denials }) {
  const rows = denials.map((step) =>
    el(
      "li",
      { "data-key": step.id },
      el(
        "button.row",
        sets({ session: step.session, status: "denied" }),
        el("code.what", { title: what(step) }, what(step)),
        why(step),
        el("span.meta", {}, el("span.grow", {}, origin(step)), when(step.started)),
      ),
    ),
  );
  const link = el("button.link", sets({ status: "denied" }), "Show all in the timeline");
  const all = el("li.more", { "data-key": "all" }, link);
  show("denials", rows.length ? [rows, all] : empty("li", "No call has been denied."));
}

function renderLatency({ latency, timed_steps }) {
  show("timed", latency.length ? `last ${count(timed_steps, "step")}` : null);
  const names = ["Hook", "Runs", "Median", "95th"];
  const head = el("tr", {}, ...names.map((name) => el("th", { scope: "col" }, name)));
  const rows = latency.map((each) => {
    const errors = each.errors > 0 && el("span.errors", {}, count(each.errors, "error"));
    const cells = [each.runs, duration(each.median), duration(each.p95)];
    return el(
      "tr",
      { "data-key": each.hook },
      el("th", { scope: "row" }, code(each.hook), errors),
      cells.map((cell) => el("td", {}, cell)),
    );
  });
  const table = el("table", {}, el("thead", {}, head), el("tbody", {}, rows));
  show("latency", rows.length ? table : empty("p", "No hook has run on these steps."));
}
