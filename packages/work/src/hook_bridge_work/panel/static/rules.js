// Draws the Rules view: what happened in a period. Each count leads to the steps behind it.

import { leadsTo, UNFILTERED } from "./address.js";
import { chart, legend, sparkline } from "./chart.js";
import { element as el, show } from "./dom.js";
import { badge, code, count, empty, statusName, table } from "./format.js";
import { stepLink } from "./step.js";

const COLOURS = 5;
const sum = (counts) => Object.values(counts).reduce((a, b) => a + b, 0);
const figure = (number) => (number ? number.toLocaleString() : el("span.none", {}, "–"));

export function renderRules({ stats, period, days, observed }) {
  const steps = (filters) => leadsTo({ ...UNFILTERED, session: "", since: period, ...filters });
  const series = stats.rules.map(({ id, days }, index) => ({
    name: id,
    counts: days,
    colour: Math.min(index, COLOURS),
  }));
  renderTotals(stats, steps);
  renderChart(days, series);
  renderFired(
    stats.rules,
    steps,
    series.map((each) => sparkline(days, each)),
  );
  renderAlarms(stats.rules, steps);
  renderObserved(stats.rules, observed, steps);
  renderCounts(
    "unguarded",
    ["Tool", "Calls"],
    stats.no_hook,
    (tool) => steps({ hooks: "none", text: tool }),
    "Every call had a hook before it.",
  );
  renderCounts(
    "crashes",
    ["Hook", "Steps"],
    stats.hook_failures,
    (hook) => steps({ hooks: "failed", text: hook }),
    "No hook failed.",
  );
  renderCounts("kinds", ["Class", "Steps"], stats.classes, (name) => steps({ work_class: name }));
  renderCounts("harnesses", ["Harness", "Steps"], stats.harnesses, (name) => steps({ harness: name }));
  renderCounts("projects", ["Project", "Steps"], stats.projects, (name) => steps({ project: name }));
}

function renderTotals(stats, steps) {
  const tile = (number, name, filters, tone) =>
    el(
      "button.row",
      { ...steps(filters), "data-key": name, "data-status": number ? tone : null },
      el("b", {}, number.toLocaleString()),
      " ",
      name,
    );
  const byStatus = (status, name = statusName(status)) =>
    tile(stats.statuses[status] ?? 0, name, { status }, status);
  show(
    "totals",
    tile(stats.steps, `steps, in ${count(stats.sessions, "session")}`, {}),
    byStatus("complete"),
    byStatus("failed"),
    byStatus("closed", "result unknown"),
    byStatus("denied"),
    tile(sum(stats.no_hook), "ran with no hook", { hooks: "none" }, "waiting"),
  );
}

function renderChart(days, series) {
  const rest = series.slice(COLOURS);
  const counts = Object.fromEntries(days.map((day) => [day, sum(rest.map((each) => each.counts[day] ?? 0))]));
  const drawn =
    rest.length > 1
      ? [...series.slice(0, COLOURS), { name: count(rest.length, "other"), counts, colour: COLOURS }]
      : series;
  show("chart", drawn.length ? chart(days, drawn) : empty("p", "No rule fired in this period."));
  show("legend", legend(drawn));
}

function renderFired(rules, steps, sparklines) {
  const row = (rule, index) => [
    rule.id,
    el("button.link", steps({ rule: rule.id }), code(rule.id)),
    sparklines[index],
    ...[
      rule.fired,
      rule.denied,
      rule.asked,
      rule.approved,
      rule.refused,
      rule.would_deny + rule.would_ask,
    ].map(figure),
  ];
  const names = ["Rule", "By day", "Fired", "Denied", "Asked", "Approved", "Refused", "Observed"];
  show("fired", rules.length ? table(names, rules.map(row)) : empty("p", "None."));
}

const ruleRow = (rule, link, mark, ...more) =>
  el(
    "li",
    { "data-key": rule.id },
    el("button.row", link, el("span.line", {}, el("code.grow", {}, rule.id), mark), more),
  );

function renderAlarms(rules, steps) {
  const row = (rule) =>
    ruleRow(
      rule,
      steps({ rule: rule.id }),
      badge("waiting", `${rule.approved} of ${rule.asked} approved`),
      el("span.meta", {}, "Narrow it, or give it the mode observe or off."),
    );
  const rows = rules.filter((rule) => rule.is_false_alarm).map(row);
  show("alarms", rows.length ? rows : empty("li", "No rule’s asks are nearly always approved."));
}

function renderObserved(rules, examples, steps) {
  const group = (rule) => {
    const counts = Object.entries({ deny: rule.would_deny, ask: rule.would_ask }).filter(
      ([, number]) => number,
    );
    const mark = badge("observed", `would ${counts.map((pair) => pair.join(" ")).join(", ")}`);
    const latest = examples.find((each) => each.rule === rule.id)?.steps ?? [];
    return [
      ruleRow(rule, steps({ rule: rule.id, hooks: "observed" }), mark),
      latest.map((step) => stepLink(step, { key: `${rule.id} ${step.id}`, isBrief: true })),
    ];
  };
  const groups = rules.filter((rule) => rule.would_deny || rule.would_ask).map(group);
  show("observed", groups.length ? groups : empty("li", "No observed rule objected."));
}

function renderCounts(id, names, counts, linkOf, nothing = "No work in this period.") {
  // The work of entry points has no harness, and no filter finds it.
  const cell = (name) => (name ? el("button.link", linkOf(name), code(name)) : "Entry points");
  const rows = Object.entries(counts).map(([name, number]) => [name, cell(name), figure(number)]);
  show(id, rows.length ? table(names, rows) : empty("p", nothing));
}
