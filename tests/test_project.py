"""What must stay in step with the code."""

import json
import re
import runpy
import subprocess
import sys

import jsonschema
import pytest
import yaml

import hexwright
from hexwright.checks.registry import all_checks
from support import DATA, ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def schema(name):
    return jsonschema.Draft202012Validator(
        json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text("utf-8"))
    )


def test_schemas_and_references_are_current():
    generated = runpy.run_path(str(ROOT / "tools" / "generate.py"))["generated"]()
    stale = [name for name, content in generated.items() if (ROOT / name).read_text("utf-8") != content]
    assert stale == [], "run `make generate`"


def test_every_check_is_explained_and_named_by_a_test():
    tests = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    assert [id for id, check in all_checks().items() if not check.rationale or id not in tests] == []


def test_every_link_in_the_docs_leads_to_a_file():
    links = [
        (p, link) for p in PAGES for link in re.findall(r"\]\((?!https?:)([^)#]+)", p.read_text("utf-8"))
    ]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
    assert {(page.parent / link).name for page, link in links if page.name == "README.md"} >= {
        p.name for p in PAGES[1:]
    }


def list_anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_to_a_section_leads_to_a_heading():
    anchors = {page: list_anchors(page) for page in PAGES}
    broken = []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text("utf-8")):
            target = (page.parent / file).resolve() if file else page
            if anchor not in anchors.get(target, ()):
                broken.append((page.name, file, anchor))
    assert broken == []


@pytest.mark.parametrize(
    "game", [DATA / "frontier", *sorted((ROOT / "sources").glob("*/"))], ids=lambda p: p.name
)
def test_an_editor_accepts_each_game_file(game):
    schema("game").validate(
        json.loads(json.dumps(yaml.safe_load((game / "game.yaml").read_text("utf-8")), default=str))
    )


def test_an_editor_rejects_a_misspelt_key():
    assert not schema("game").is_valid(
        {"format": 1, "id": "a", "name": "A", "nations": {"X": {"colr": "red"}}}
    )


def test_an_editor_rejects_a_number_out_of_range():
    assert not schema("game").is_valid({"format": 1, "id": "a", "name": "A", "stacking": 0})


def test_outputs_fit_their_schemas(tmp_path):
    schema("pack").validate(json.loads(hexwright.build(DATA / "frontier", tmp_path)[1].read_text("utf-8")))
    report = json.loads(
        run(
            "check", DATA / "vassal" / "saves" / "tiny.resaved.vsav", ROOT / "README.md", "--format", "json"
        ).stdout
    )
    schema("findings").validate(report)


def test_every_public_name_can_be_imported():
    assert all(getattr(hexwright, name) for name in hexwright.__all__)
    assert not hasattr(hexwright, "check_game")


def test_help_loads_no_heavy_library():
    script = "import sys, hexwright.cli as c; c.cli(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert "hexwright.cli.build" in loaded
    assert {"pydantic", "numpy", "lxml", "PIL", "yaml"}.isdisjoint(loaded)
