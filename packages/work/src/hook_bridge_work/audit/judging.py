"""Compares the entry points that were found with those that the settings declare."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Literal, NamedTuple

from hook_bridge_work._generated.settings import DeclaredEntryPoint
from hook_bridge_work.audit.project import PREFLIGHT, Cover, FoundEntryPoint, Project, either

Status = Literal["ok", "warning", "error"]

_LIST = "hookBridge.work.entryPoints in agnos.json"


class Row(NamedTuple):
    """One line of the coverage matrix."""

    id: str
    kind: str
    path: str
    line: int
    classification: str | None
    """None for an undeclared entry point, which is taken to produce work."""
    covered_by: list[str]
    exemption: str | None
    status: Status


class AuditFinding(NamedTuple):
    level: Status
    subject: str
    message: str
    fix: str


class Report(NamedTuple):
    root: str
    rows: list[Row]
    findings: list[AuditFinding]

    @property
    def passed(self) -> bool:
        return all(each.level != "error" for each in self.findings)


def judge(project: Project, declarations: Sequence[DeclaredEntryPoint]) -> Report:
    report = Report(project.root, [], [])
    entries = sorted(project.entries.values(), key=lambda each: (each.path, each.line, each.id))
    launchers = [project.cover_of(e) for e in entries if e.kind in ("console_script", "main")]
    packages = {each.package for each in entries}
    used = []
    for entry in entries:
        declared = _declaration(entry, declarations)
        used.append(declared)
        cover = project.cover_of(entry)
        # A subcommand is covered if everything that starts its program is.
        around = either([each for each in launchers if entry.package in each.dispatches]).sure
        if around:
            cover = cover._replace(sure=cover.sure | around, outside=None)
        if cover.dispatches & packages and not cover.sure and entry.kind != "subcommand":
            cover = Cover(frozenset(["subcommands"]))
        elif cover.only_reads:
            cover = Cover(frozenset(["only_reads"]))
        finding = _gap(entry, declared, cover)
        report.findings.extend(filter(None, [finding]))
        exemption = declared.exemption if declared else None
        covered_by = sorted(cover.sure) + ["exemption"] * bool(exemption)
        status = finding.level if finding else "ok"
        classification = declared.class_ if declared else None
        report.rows.append(Row(*entry[:4], classification, covered_by, exemption, status))
    for each in declarations:
        if not any(each is other for other in used):
            is_hidden = any(_fits(entry, each) for entry in entries)
            message = "gives way to other declarations" if is_hidden else "matches no entry point"
            fix = f"Correct it, or take it out of {_LIST}."
            report.findings.append(
                AuditFinding("warning", each.match, f"is declared, but {message}", fix)
            )
    for path, cause in sorted(project.unreadable.items()):
        message = f"cannot be read ({cause}), so its entry points are not known"
        fix = "Mend the file, or add it to hookBridge.work.notAudited in agnos.json."
        report.findings.append(AuditFinding("warning", path, message, fix))
    return report


def _fits(entry: FoundEntryPoint, declared: DeclaredEntryPoint) -> bool:
    is_named = entry.id == declared.match or fnmatchcase(entry.id, declared.match)
    return is_named and declared.kind in (None, entry.kind)


def _declaration(
    entry: FoundEntryPoint, among: Sequence[DeclaredEntryPoint]
) -> DeclaredEntryPoint | None:
    fitting = [each for each in among if _fits(entry, each)]
    return min(fitting, key=lambda each: each.match != entry.id, default=None)


def _gap(
    entry: FoundEntryPoint, declared: DeclaredEntryPoint | None, cover: Cover
) -> AuditFinding | None:
    is_sensitive = declared is not None and declared.class_ == "authority_sensitive"
    if (
        declared
        and not is_sensitive
        and (declared.class_ == "pure_inspection" or declared.exemption)
    ):
        return None
    sure, partly = cover.sure, cover.partly
    if is_sensitive:
        sure, partly = sure & {PREFLIGHT}, partly & {PREFLIGHT}
    needed, fix = "the preflight" if is_sensitive else "a wrapper", _fix(entry, is_sensitive)
    if sure:
        message = (
            f"runs `{cover.outside}` outside {'the preflight' if is_sensitive else 'its work'}"
        )
        return AuditFinding("warning", entry.id, message, fix) if cover.outside else None
    if cover.doubt:
        return AuditFinding("warning", entry.id, f"may lack {needed}: {cover.doubt}", fix)
    if partly:
        return AuditFinding("warning", entry.id, f"has {needed} for only part of what it does", fix)
    is_named = declared is not None and (declared.match == entry.id or declared.kind is not None)
    if is_sensitive:
        message = "is authority_sensitive, and has no preflight"
    elif entry.is_sure or is_named:
        message = "registers no work"
    else:
        return AuditFinding(
            "warning", entry.id, "registers no work, and may be called from outside", fix
        )
    return AuditFinding(
        "error", entry.id, f"{message}: {cover.remark}" if cover.remark else message, fix
    )


def _fix(entry: FoundEntryPoint, is_sensitive: bool) -> str:
    if is_sensitive and entry.is_shell:
        return "Run its commands by `hook-bridge work run --preflight --role ROLE -- COMMAND`."
    if is_sensitive:
        return 'Put its work in `with preflight("ROLE"):`, from hook_bridge_work.'
    wrap = "Put its work in `with step():` or under `@step`, from hook_bridge_work."
    if entry.is_shell:
        wrap = "Run its commands by `hook-bridge work run --role ROLE -- COMMAND`."
    return f"{wrap} Or declare it in {_LIST}, as pure_inspection or with an exemption."
