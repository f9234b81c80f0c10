// Draws one step: what it was, why it went as it did, and all that is known of it.

import { leadsTo, opens, UNFILTERED } from "./address.js";
import { element as el } from "./dom.js";
import { badge, code, copyButton, duration, end, inProject, MOMENT, origin, took, when } from "./format.js";

const MEANINGS = {
  closed: "Unknown: the harness did not say whether it succeeded.",
  stale: "Unknown: its harness or process died.",
  refused: "It did not run: the user, or the harness’s own permissions, refused it.",
  interrupted: "The user stopped it.",
};
const APPROVALS = {
  asked: "The harness asked the user. No answer is known.",
  held: "It was held for approval. No answer is known.",
  approved: "The user approved it.",
  refused: "The user refused it.",
  used: "It was made again, and an approval let it through.",
};

export function what(work) {
  const paths = (work.paths ?? []).map((path) => inProject(path, work.project));
  return work.command || [work.name, ...paths].join(" ");
}

/** A line break is shown as a sign, since a space would join two commands into another. */
export const oneLine = (work) =>
  el("code.what", { title: what(work) }, work.parent && "↳ ", what(work).replaceAll("\n", " ↵ "));

/** The rules behind a hook's answer, or else the hook. */
function author(hook) {
  const rules = hook.rules.filter((rule) => !rule.observed && rule.outcome === hook.outcome);
  return [...new Set(rules.map((rule) => rule.id))].join(", ") || hook.hook;
}

const wouldHave = (rule) => `Observed: would ${rule.outcome}. ${rule.reason ?? ""}`;
const observed = (hook) => hook.rules.filter((rule) => rule.observed);

/** Why it was denied, asked about or failed: each with its tone, its text and who says so. */
function reasons({ status, hooks = [], degradations = [], approval, error }) {
  const isDenied = hooks.some((each) => each.outcome === "deny");
  // With no hook's deny, it was a verdict that the harness could not honour.
  const isDegraded = status === "denied" && !isDenied;
  const outcomes = isDenied ? ["deny"] : isDegraded ? ["ask", "modify"] : ["ask"];
  const tone = (hook) => (hook.outcome === "ask" ? "waiting" : "denied");
  return [
    ...hooks.filter((each) => each.error).map((each) => ["failed", each.error, each.hook]),
    ...hooks
      .filter((each) => !each.error && outcomes.includes(each.outcome))
      .map((each) => [tone(each), each.reason ?? each.outcome, author(each)]),
    ...(isDegraded && !approval ? degradations.map((each) => [status, each]) : []),
    ...hooks.flatMap(observed).map((rule) => ["observed", wouldHave(rule), rule.id]),
    ...(error ? [[status, error]] : []),
  ];
}

export const why = (work) =>
  reasons(work).map(([tone, text, who]) =>
    el("span.why", { "data-status": tone }, text, who && [" ", code(who)]),
  );

/** A row that leads to the step in its session. A brief one leaves out the reasons. */
export const stepLink = (step, { key = step.id, isBrief = false } = {}) =>
  el(
    "li",
    { "data-key": key },
    el(
      isBrief ? "button.row.brief" : "button.row",
      opens(step),
      oneLine(step),
      !isBrief && why(step),
      el("span.meta", {}, el("span.grow", {}, origin(step)), when(step.started)),
    ),
  );

/** A row of the timeline. In one session's, `span` has the times at the two ends of its bar. */
export function stepRow(step, span) {
  const about = [step.role, step.kind !== "event" && step.work_class, !span && origin(step)];
  const hasCrash = step.hooks.some((each) => each.error);
  const marks = [
    hasCrash && el("span.mark", { "data-status": "failed" }, "hook failed"),
    step.approval &&
      step.approval !== "asked" &&
      el("span.mark", { "data-status": "waiting" }, step.approval === "used" ? "approved" : step.approval),
    step.original && el("span.mark", {}, "rewritten"),
    step.exit_code !== null &&
      el("span.mark", { "data-status": step.exit_code ? "failed" : "" }, `exit ${step.exit_code}`),
  ];
  const summary = el(
    "summary",
    {},
    when(step.started),
    // The call may have succeeded, but green would say that all went well.
    hasCrash && step.status === "complete" ? badge("waiting", step.status) : badge(step.status),
    el(
      "span.body",
      {},
      oneLine(step),
      el("span.meta", {}, marks, el("span.grow", {}, about.filter(Boolean).join(" · "))),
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

function answer(hook) {
  const link = (rule) =>
    el(
      "button.link",
      { ...leadsTo({ ...UNFILTERED, session: "", rule: rule.id }), title: "Show where it fired" },
      code(rule.id),
    );
  return el(
    "p",
    {},
    [code(hook.hook), ` on ${hook.event}: `, el("b", {}, hook.error ? "failed" : hook.outcome)],
    hook.seconds > 0 && `, in ${duration(hook.seconds)}`,
    (hook.error ?? hook.reason) && el("span.said", {}, hook.error ?? hook.reason),
    hook.rules.map((rule) =>
      el("span.said", {}, link(rule), " ", rule.observed ? wouldHave(rule) : rule.outcome),
    ),
  );
}

const copyable = (text, name, shown = code(text)) => el("span.copyable", {}, shown, copyButton(text, name));

function details(step) {
  const isCall = step.kind !== "work" && step.kind !== "event";
  const session = el(
    "button.link",
    { ...leadsTo({ session: step.session }), title: "Show its timeline" },
    code(step.session),
  );
  const short = (path) => inProject(path, step.project);
  const change = ({ action, path, move_to }) =>
    `${action} ${short(path)}${move_to ? ` → ${short(move_to)}` : ""}`;
  const quiet = Object.entries(step.quiet).flatMap(([event, times]) =>
    Object.entries(times).map(([hook, seconds]) => ({ hook, event, seconds, outcome: "defer", rules: [] })),
  );
  const hooks = [...step.hooks, ...quiet].map(answer);
  const facts = {
    [isCall ? "Tool" : "Name"]: step.name,
    Command: step.command && copyable(step.command, "command"),
    "Before the rewrite":
      step.original && copyable(what({ ...step.original, project: step.project }), "original"),
    Paths: step.paths.length > 0 && copyable(step.paths.join("\n"), "paths"),
    Started: MOMENT.format(step.started * 1000),
    Project: step.project,
    Altered: step.is_altered && "A part is masked or cut.",
    Pattern: step.glob && code(step.glob),
    Subagent: step.agent_type,
    Folder: step.cwd !== step.project && step.cwd,
    Changes: step.changes.length
      ? code(step.changes.map(change).join("\n"))
      : step.file_change_expected && "expected",
    Approval: APPROVALS[step.approval],
    Result: MEANINGS[step.status],
    "Exit code": step.exit_code?.toString(),
    Error: step.error && copyable(step.error, "error", el("span", {}, step.error)),
    Hooks: hooks.length ? hooks : isCall && !step.scripts.length && "No hook ran.",
    "Native scripts": step.scripts.length > 0 && code(step.scripts.join("\n")),
    Degraded: step.degradations.join("\n"),
    Session: copyable(step.session, "session id", session),
    Step: copyable(step.id, "step id"),
  };
  const pair = ([name, value]) => [
    el("dt", { "data-key": name }, name),
    el("dd", { "data-key": name }, value),
  ];
  return el(
    "dl",
    {},
    Object.entries(facts)
      .filter(([, value]) => value)
      .map(pair),
  );
}
