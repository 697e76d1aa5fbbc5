"""SARIF, GitHub's annotations and JUnit."""

import json
import os
from pathlib import Path

import jsonschema
import pytest
from lxml import etree

from hexwright.export.findings import format_report
from hexwright.findings import Fix, Report, Skipped, Source, Span
from hexwright.findings.checks import malformed_file
from support import run

AWKWARD = Report(
    findings=(
        malformed_file(
            "a\n::error::b\x1b\uffff 100%0A", Source("my game/a,b:ü#.csv", 3, "Sheet 1!B3"), hint="h"
        ),
        malformed_file(
            "x", Source("C:/games/a.vmod", None, "Map > Board"), related=[(Source("/b c"), "y")] * 2
        ),
    ),
    skipped=(Skipped(check="*", file="game.yaml", reason="it could not be read"),),
)
RESPELT = Fix(description="write 'forest'", replacement="forest")


def located(span, fix=None):
    return Report(findings=(malformed_file("x", Source("a b.csv", 3, span=span), fix=fix),))


def sarif_result(report):
    (log,) = json.loads(format_report(report, "sarif"))["runs"]
    (result,) = log["results"]
    return result


def test_sarif(flawed):
    result = run("check", flawed, "--format", "sarif")
    (log,) = json.loads(result.stdout)["runs"]
    results = {r["ruleId"]: r for r in log["results"]}
    assert result.exit_code == 1
    assert all(log["tool"]["driver"]["rules"][r["ruleIndex"]]["id"] == id for id, r in results.items())
    assert results["overstacked"]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "crossing/opening.csv"},
        "region": {"startLine": 12, "startColumn": 7, "endLine": 12, "endColumn": 11},
    }
    assert len(results["overstacked"]["relatedLocations"]) == 3
    assert results["impassable-hex"]["suppressions"][0]["justification"] == "It is <b>frozen</b>"


def test_sarif_keeps_paths_and_text_from_being_misread():
    results = json.loads(format_report(AWKWARD, "sarif"))["runs"][0]["results"]
    places = (*results[0]["locations"], *results[1]["locations"], results[1]["relatedLocations"][0])
    assert [place["physicalLocation"]["artifactLocation"]["uri"] for place in places] == [
        "my%20game/a%2Cb%3A%C3%BC%23.csv",
        "file:///C:/games/a.vmod",
        "file:///b%20c",
    ]
    report = Report(findings=(malformed_file("{0} [a](b)", Source("a")),))
    assert (
        json.loads(format_report(report, "sarif"))["runs"][0]["results"][0]["message"]["text"]
        == r"{{0}} \[a\](b)"
    )


def test_sarif_gives_a_span_and_its_fix():
    result = sarif_result(located(Span(3, 6, 3, 11), RESPELT))
    region = {"startLine": 3, "startColumn": 6, "endLine": 3, "endColumn": 11}
    assert result["locations"][0]["physicalLocation"]["region"] == region
    change = {
        "artifactLocation": {"uri": "a%20b.csv"},
        "replacements": [{"deletedRegion": region, "insertedContent": {"text": "forest"}}],
    }
    assert result["fixes"] == [{"description": {"text": "write 'forest'"}, "artifactChanges": [change]}]


@pytest.mark.parametrize(
    ("span", "fix"),
    [(None, RESPELT), (Span(3, 6, 3, 11), None), (Span(3, 6, 3, 11), Fix(description="move it"))],
)
def test_sarif_has_a_fix_only_where_text_is_replaced(span, fix):
    assert "fixes" not in sarif_result(located(span, fix))


@pytest.mark.parametrize(
    ("span", "position"),
    [
        (Span(3, 6, 3, 11), "line=3,col=6,endColumn=11"),
        (Span(3, 6, 4, 2), "line=3,endLine=4"),
        (Span(4, 6, 4, 11), "line=3"),
    ],
)
def test_annotations_have_columns_within_their_line(span, position):
    assert format_report(located(span), "github").startswith(f"::error file=a b.csv,{position},title=")


@pytest.mark.skipif("SARIF_SCHEMA" not in os.environ, reason="SARIF_SCHEMA does not name OASIS's schema file")
def test_sarif_fits_its_schema(flawed):
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    real = run("check", flawed, "--format", "sarif").stdout
    made = (AWKWARD, Report(), located(Span(3, 6, 3, 11), RESPELT))
    for log in (real, *(format_report(report, "sarif") for report in made)):
        jsonschema.validate(json.loads(log), schema)


def test_annotations_are_one_line_each():
    first, second, _ = format_report(AWKWARD, "github").splitlines()
    assert first.startswith("::error file=my game/a%2Cb%3Aü#.csv,line=3,title=malformed-file::")
    assert first.endswith("a\\n::error::b\\x1b\uffff 100%250A%0Ahint: h")
    assert "line=" not in second


def test_annotations_lead_from_the_repository_and_leave_out_the_waived(flawed, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    monkeypatch.chdir(flawed)
    lines = run("check", ".", "--format", "github").stdout.splitlines()
    assert [line.split(",")[0] for line in lines] == [
        "::error file=crossing/opening.csv",
        "::warning file=crossing/hexsides.csv",
        "1 error",
    ]


@pytest.mark.parametrize(("options", "failures"), [((), "1"), (("--strict",), "2")])
def test_junit_fails_what_fails_the_run(flawed, options, failures):
    suite = etree.fromstring(run("check", flawed, "--format", "junit", *options).stdout_bytes)[0]
    assert (suite.get("tests"), suite.get("failures"), suite.get("skipped")) == ("3", failures, "1")
    assert len(suite.findall("*/failure")) == int(failures)


def test_junit_is_always_well_formed_and_never_empty():
    assert etree.fromstring(format_report(AWKWARD, "junit").encode()).get("failures") == "2"
    assert etree.fromstring(format_report(Report(), "junit").encode()).get("tests") == "1"


def test_the_summary_says_why_all_checks_were_skipped():
    skipped = (*AWKWARD.skipped, Skipped(check="broken-rule", file="game.yaml", reason="it is hidden"))
    summary = format_report(Report(skipped=skipped), "text").strip()
    assert summary == "0 errors, 0 warnings, 0 notes, not checked: broken-rule; it could not be read"
