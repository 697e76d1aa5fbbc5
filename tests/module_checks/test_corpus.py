import csv
import json

import pytest

from hexwright.checks.modules import check_module
from hexwright.vassal.archive import Archive, zip_bytes
from module_checks.sample import png
from support import SHARED, run

pytestmark = pytest.mark.corpus
CORPUS = SHARED / "corpus" / "modules"


def named(report, check):
    findings = [each for finding in report.findings for each in (finding, *finding.folded)]
    return {
        f.message.split("'")[1]
        for f in findings
        if f.check == check and "'" in f.message and f.severity != "warning"
    }


@pytest.mark.parametrize(
    "name", ["cc-napoleonics", "hex-template", "ragnarok", "longest-day", "paths-of-glory"]
)
def test_known_defects_are_found_and_no_others_of_their_kind(tmp_path, name):
    facts = json.loads((CORPUS / name / "facts.json").read_text("utf-8"))
    rows = csv.DictReader((CORPUS / name / "images.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    entries = {entry: data for entry, data in Archive(CORPUS / name, name).items() if "/" not in entry}
    blank, svg = png(1, 1), b"<svg width='1' height='1'/>"
    entries |= {f"images/{row['name']}": svg if row["name"].endswith(".svg") else blank for row in rows}
    (tmp_path / "a.vmod").write_bytes(zip_bytes(entries, 0))
    report = check_module(tmp_path / "a.vmod")
    # The facts leave out pieces inside Place Marker traits, one of which uses Terrain1.
    assert named(report, "undefined-prototype") - {"Terrain1"} == set(
        facts["undefined_prototype_references"]
    ) - {""}
    assert named(report, "missing-image") == set(facts["image_references_not_in_images_tsv"])


def test_errors_of_the_small_samples():
    def errors(path):
        return [f.check for f in check_module(CORPUS / path).findings if f.severity == "error"]

    assert errors("state-counter-extension") == ["duplicate-gpid"]
    assert errors("bastogne/other-versions/reindented") == ["broken-piece", "missing-entry"]
    assert errors("vassal-tour") == errors("longest-day/saves/scenario_5.sav") == []
    assert errors("vassal-tour/saves/tour.log") == errors("vasl-saves/saves/full.vlog") == []


def test_a_real_release_as_a_change_list():
    shown = run("diff", CORPUS / "paths-of-glory/other-versions/v10.4", CORPUS / "paths-of-glory").stdout
    assert "version: '10.4' -> '10.8'" in shown and "Basic Piece: name: 'POL Corps' -> 'POLc'" in shown
    assert ",0," not in shown.replace("true,0,", "").replace("false,0,", "")
