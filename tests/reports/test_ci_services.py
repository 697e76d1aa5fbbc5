"""The Action, the hook, GitLab's report, and the workflow that `init` writes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from games import append, edit
from hexwright.export.findings import format_report
from hexwright.export.findings.job_summary import SummaryPart, format_job_summary
from hexwright.export.findings.sarif import format_for_code_scanning
from hexwright.findings import Report, Source
from hexwright.findings.checks import malformed_file
from hexwright.project import Project
from support import DATA, ROOT, run

ACTION = yaml.safe_load((ROOT / "action.yml").read_bytes())
needs_bash = pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs a POSIX bash")


def run_step(number, **variables):
    step = ACTION["runs"]["steps"][number]
    empty = dict.fromkeys(step["env"], "")
    program = {"HEXWRIGHT": str(Path(sys.executable).with_name("hexwright"))}
    environment = os.environ | empty | program | {"GITHUB_STEP_SUMMARY": "summary.md"} | variables
    return subprocess.run(
        ["bash", "-eo", "pipefail", "-c", step["run"]], env=environment, capture_output=True
    )


def git(*arguments):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    return subprocess.run(
        ["git", *who, *arguments], check=True, capture_output=True, text=True
    ).stdout.strip()


def read_results(sarif):
    return json.loads(sarif)["runs"][0]["results"]


@needs_bash
def test_the_action_annotates_and_leaves_waived_findings_out_of_its_sarif(flawed):
    shutil.copytree(DATA / "crossing", "a $(clean) game")
    paths = f"{flawed}\r\na $(clean) game\n"
    done = run_step(-1, PATHS=paths, STRICT="true", HTML="out/my report.html", SARIF="out/a.sarif")
    assert (done.returncode, done.stderr) == (1, b"")
    assert done.stdout.startswith(b"::error ")
    results = read_results(Path("out/a.sarif").read_bytes())
    assert [(result["ruleId"], result["suppressions"]) for result in results] == [
        ("overstacked", []),
        ("line-gap", []),
    ]
    assert Path("out/my report.html").is_file()
    summary = Path("summary.md").read_text("utf-8")
    assert summary.startswith("### Hexwright: failed") and "[overstacked]" in summary


def test_a_baseline_closes_every_alert(flawed):
    run("check", flawed, "--write-baseline", "b.json")
    assert run("action", "--paths", flawed, "--baseline", "b.json", "--sarif", "a.sarif").exit_code == 0
    assert read_results(Path("a.sarif").read_bytes()) == []


def test_a_build_that_was_asked_for_and_cannot_be_made_fails_the_job(flawed):
    run("check", flawed, "--write-baseline", "b.json")
    result = run("action", "--paths", flawed, "--baseline", "b.json", "--build", "out", "--summary", "s.md")
    assert result.exit_code == 1 and f"No module was built from {flawed}" in result.stdout
    assert Path("s.md").read_text("utf-8").startswith("### Hexwright: failed")


def test_a_game_that_is_built_and_compared_is_built_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("game", "before/game"):
        shutil.copytree(DATA / "sample", folder)
    edit(Path("game/units.csv"), "Lancers", "Uhlans")
    built, build = [], Project.build
    monkeypatch.setattr(Project, "build", lambda self, out: built.append(self.root) or build(self, out))
    run("action", "--paths", "game", "--build", "out", "--before", "before", "--summary", "s.md")
    assert built == [Path("game"), Path("before/game")]
    summary = Path("s.md").read_text("utf-8")
    assert summary.startswith("### Hexwright: passed") and "Uhlans" in summary


@needs_bash
@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_pull_request_is_built_and_compared_with_its_base(tmp_path, monkeypatch):
    (tmp_path / "repository").mkdir()
    monkeypatch.chdir(tmp_path / "repository")
    run("init", "games/old")
    git("init")
    git("add", ".")
    git("commit", "-m", "First")
    run("init", "games/new")
    edit(Path("games/old/game.yaml"), 'name: "Old"', "name: Older")

    variables = tmp_path / "variables"
    commit = git("rev-parse", "HEAD")
    assert run_step(-2, COMMIT=commit, RUNNER_TEMP=str(tmp_path), GITHUB_ENV=str(variables)).returncode == 0
    name, _, before = variables.read_text().strip().partition("=")
    done = run_step(-1, PATHS=".", BUILD="out", **{name: before})
    assert (done.returncode, done.stderr) == (0, b"")
    assert sorted(path.name for path in Path("out").glob("*/*.vmod")) == ["new.vmod", "old.vmod"]
    changes = Path("summary.md").read_text("utf-8").partition("What this changes")[2]
    assert "== games/new\nIt is new." in changes and "Older" in changes.partition("== games/old")[2]


def test_code_scanning_gets_the_gravest_findings_each_with_a_key_of_its_own():
    related = [(Source("b.csv", 1), "y")] * 2000
    error = malformed_file("x", Source("a.csv", 1), related=related)
    note = malformed_file("x", Source("a.csv", 2)).model_copy(update={"severity": "note"})
    first, *others = read_results(format_for_code_scanning(Report(findings=(*[note] * 5000, error))))
    assert (first["level"], len(first["relatedLocations"])) == ("error", 99)
    assert (
        len({result["partialFingerprints"]["primaryLocationLineHash"] for result in (first, *others)}) == 5000
    )


def test_a_summary_keeps_text_as_text_and_stays_under_a_megabyte():
    summary = format_job_summary(
        [SummaryPart("A", ["```", "<img src=x>"]), SummaryPart("B", ["é" * 99] * 9999)]
    )
    assert summary.startswith("### A\n\n````text\n```\n<img src=x>\n````\n")
    assert len(summary.encode()) < 2**20 and summary.endswith("more lines\n```\n\n")


def test_gitlab_s_report_keeps_its_fingerprints_when_lines_move(flawed):
    def read_issues():
        return json.loads(run("check", flawed, "--format", "gitlab").stdout)

    before = read_issues()
    assert [(issue["check_name"], issue["severity"]) for issue in before] == [
        ("overstacked", "major"),
        ("line-gap", "minor"),
    ]
    assert before[0]["location"]["path"] == f"{flawed}/opening.csv"
    edit(flawed / "opening.csv", "extra,0603", "\nextra,0603")
    after = read_issues()
    assert after[0]["location"]["lines"]["begin"] == before[0]["location"]["lines"]["begin"] + 1
    assert [issue["fingerprint"] for issue in after] == [issue["fingerprint"] for issue in before]


def test_gitlab_gets_a_line_for_a_finding_that_has_none():
    report = Report(findings=(malformed_file("x", Source("a.vmod", None, "Map > Board")),))
    (issue,) = json.loads(format_report(report, "gitlab"))
    assert (issue["description"], issue["location"]["lines"]) == ("Map > Board: x", {"begin": 1})


@pytest.mark.parametrize("is_in_subfolder", [False, True])
def test_the_hook_finds_the_game(flawed, monkeypatch, is_in_subfolder):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_bytes())
    for passed_over in (".hidden/game", "venv/game"):
        Path(passed_over).mkdir(parents=True)
        Path(passed_over, "game.yaml").write_text("[")
    Path("venv/pyvenv.cfg").touch()
    monkeypatch.chdir("." if is_in_subfolder else flawed)
    output = run(*hook["entry"].split()[1:], *hook["args"]).stdout
    assert "[overstacked]" in output and "1 error," in output


def test_init_adds_a_workflow_to_games_that_are_there(flawed):
    append(flawed / "game.yaml", "# mine")
    assert run("init", ".", "--workflow", "club/hexwright@v2").exit_code == 0
    assert not Path("game.yaml").exists()
    steps = yaml.safe_load(Path(".github/workflows/hexwright.yml").read_bytes())["jobs"]["check"]["steps"]
    (ours,) = (step for step in steps if step["uses"] == "club/hexwright@v2")
    assert set(ours["with"]) <= set(ACTION["inputs"])


@pytest.mark.parametrize("is_top", [False, True])
def test_init_says_if_github_may_not_find_the_workflow(tmp_path, is_top):
    (tmp_path / ".git").mkdir()
    said = run("init", tmp_path if is_top else tmp_path / "game", "--workflow", "x/y@z").output
    assert ("top of your repository" in said) != is_top


def test_init_writes_a_game_with_its_workflow_or_nothing(tmp_path):
    assert run("init", tmp_path / "a", "--workflow", "x/y@z: [").exit_code == 2
    assert not (tmp_path / "a").exists()
    run("init", tmp_path / "a", "--workflow", "x/y@z")
    assert {".github", "game.yaml"} <= {path.name for path in (tmp_path / "a").iterdir()}
