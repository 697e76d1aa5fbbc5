"""The aids that judge a position, as far as they can be tried without the engine."""

import zipfile

import pytest
from lxml import etree, html

from aids.watches import write_watch
from games import edit
from support import run

BUTTONS = {
    "position": ["Check the position"],
    "victory": ["Count the victory points", "Show who controls what"],
    "statuses": ["Show the statuses", "Change a nation's stance"],
}


def build(folder):
    """The command's output, the module's XML, and the rows of its help on the aids."""
    result = run("build", folder, "-o", folder / "out")
    assert result.exit_code == 0, result.output
    with zipfile.ZipFile(folder / "out" / "test.vmod") as archive:
        root = etree.fromstring(archive.read("buildFile.xml"))
        has_help = "pages/aids-to-play.html" in archive.namelist()
        page = html.fromstring(archive.read("pages/aids-to-play.html") if has_help else "<p></p>")
    return result.output, root, [[cell.text for cell in row] for row in page.iter("tr")]


def test_a_rule_that_cannot_be_translated_is_in_the_report_and_the_help(tmp_path):
    output, _, rows = build(write_watch(tmp_path))
    reason = "it traces a line past pieces in play, for which VASSAL has no means"
    (note,) = [line for line in output.splitlines() if line.endswith("[left-to-players]")]
    assert f"game.yaml:25: note: the module leaves the rule 'Supply' to the players: {reason}" in note
    assert "left-to-players" in (tmp_path / "out" / "report.json").read_text("utf-8")
    assert ["the rule 'Supply'", reason] in rows
    assert ["Supply", "Required: in trace(Arlburg, units where side != this.side), when side = Blue."] in rows


def test_the_help_gives_a_rule_as_each_scenario_has_it(tmp_path):
    layers = (
        "layers: {Loose: {patches: [{replace: rules/Stay home/text, old: The wary stay home., new: Stay.}]}}"
    )
    folder = write_watch(tmp_path, layers)
    edit(folder / "game.yaml", "setup.csv}}", "setup.csv}, Late: {setup: setup.csv, options: Loose}}")
    _, _, rows = build(folder)
    assert ["Stay home, in Start", "The wary stay home."] in rows
    assert ["Stay home, in Late", "Stay."] in rows
    assert [title for title, _ in rows if title.startswith("Crowding")] == ["Crowding"]


@pytest.mark.parametrize("aid", [*BUTTONS, "territories"])
def test_each_aid_can_be_switched_off_alone(tmp_path, aid):
    _, root, _ = build(write_watch(tmp_path, f"aids: {{{aid}: no}}"))
    texts = root.xpath("//@text")
    for name, buttons in BUTTONS.items():
        assert [text in texts for text in buttons] == [name != aid] * len(buttons)
    shaded = [name for name in root.xpath("//*[@useHighlight='true']/@name") if "March" in name]
    following = ["Region March from turn 1", "Region March from turn 2"]
    assert shaded == (["Region March"] if aid == "territories" else following)


def test_with_all_aids_off_nothing_is_left_of_them(tmp_path):
    output, root, rows = build(write_watch(tmp_path, "aids: no"))
    assert "left-to-players" not in output
    assert rows == []
    assert b"Aid" not in etree.tostring(root)


def test_a_tooltip_gives_the_turns_of_its_own_hex(tmp_path):
    _, root, _ = build(write_watch(tmp_path))
    assert root.xpath("//*[@name='OtherRegions']/@initialValue[. != '']") == [
        " · March (turn 1)",
        " · March (from turn 2)",
        " · Truce (from turn 3)",
    ]


def test_the_module_checker_finds_nothing_in_the_aids(tmp_path):
    build(write_watch(tmp_path))
    assert run("check", tmp_path / "out" / "test.vmod", "--strict").exit_code == 0
