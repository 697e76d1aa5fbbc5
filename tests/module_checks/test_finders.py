"""Mistakes that maintainers of real modules had to fix, and the likes of them that are meant."""

import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from hexwright.checks.modules import check_module
from hexwright.vassal.keys import named_key
from hexwright.vassal.traits import make_marker, make_trait
from module_checks.sample import FORT, GRID, M, commands, png, save, write_module
from support import DATA, ctrl, run

CASES = DATA / "modules"
LOST, SCORE = named_key("lost"), named_key("score")
DEAD_ZONE = f'<{GRID}mapgrid.Zone name="Dead"'


def on_fort(*traits):
    return FORT.slot_text(), escape(FORT._replace(traits=(*traits, *FORT.traits)).slot_text())


def in_module(xml):
    return f"<{M}BasicCommandEncoder/>", f"<{M}BasicCommandEncoder/>{xml}"


def in_map(xml):
    return f"<{M}map.PieceMover/>", f"<{M}map.PieceMover/>{xml}"


def list_found(report, check=None):
    return [(f.severity, f.message) for f in report.findings if check in (None, f.check)]


@pytest.fixture
def find(tmp_path):
    def find(check, *edits, entries=None):
        return list_found(check_module(write_module(tmp_path / "a.vmod", *edits, entries=entries)), check)

    return find


def severities(found):
    return [severity for severity, _message in found]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("missed-key-on-this-piece/module", [("warning", "'Retreat' does nothing: it sends GoHome")]),
        (
            "missed-place-names/module",
            [("warning", "map 'Main map'"), ("warning", "zone 'Reserve'"), ("warning", "map 'Graveyard'")],
        ),
        ("zone-order/old", []),
        ("zone-order/new", [("warning", "the zone 'Town' lies under 'Field'")]),
        (
            "setup-off-grid/m.vmod",
            [("warning", "1 piece lies beyond the edge of 'Main'"), ("warning", "2 pieces are off the grid")],
        ),
        ("zip-name-not-utf8/m.vmod", [("error", "'images/café.png' has a name that is not in UTF-8")]),
        ("extension-element/empty.vmdx", [("error", "an ExtensionElement is empty")]),
        ("extension-element/two.vmdx", [("error", "'Two' is left out")]),
    ],
)
def test_cases(path, expected):
    found = [each for each in list_found(check_module(CASES / path)) if each[0] != "note"]
    assert severities(found) == severities(expected)
    for (_, message), (_, part) in zip(found, expected, strict=True):
        assert part in message


@pytest.mark.parametrize(
    ("path", "check"),
    [
        ("zip-name-not-utf8/m.vmod", "unreadable-archive"),
        ("extension-element/empty.vmdx", "broken-extension"),
    ],
)
def test_what_the_engine_cannot_open_fails_the_check(path, check):
    result = run("check", CASES / path)
    assert (result.exit_code, f"[{check}]" in result.stdout) == (1, True)


def command(*keys, **fields):
    return make_trait("macro", text="Go", key=ctrl("J"), send_keys=keys, **fields)


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        ([command(SCORE)], ["warning"]),
        ([command(ctrl("X"))], ["warning"]),
        ([command(SCORE), make_trait("hideCmd", keys=[SCORE])], ["warning"]),
        ([command(SCORE), make_trait("delete", key="57999,0,score")], []),
        ([command("40,0")], []),
        ([command(SCORE), make_trait("piece")._replace(type="custom;thing")], []),
        ([command(SCORE, LOST), make_trait("delete", key=LOST)], ["note"]),
        ([command(SCORE), make_trait("hideCmd", keys=[ctrl("J")])], ["note"]),
        ([make_trait("button", key=SCORE)], ["note"]),
    ],
)
def test_keys_that_a_piece_sends_itself(find, traits, expected):
    assert severities(find("unanswered-key", on_fort(*traits))) == expected


def filtered(text):
    return on_fort(make_trait("hideCmd", filter=text))


def aimed(target):
    return on_fort(make_trait("globalkey", key=ctrl("J"), target=target))


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (filtered('{"main" == OldMap}'), [("warning", "there is no map 'main'")]),
        (filtered('{GetProperty("DeckName").equals("Event")}'), [("warning", "there is no deck 'Event'")]),
        (filtered('{GetZoneProperty("P", "Alive", "Main") > 1}'), [("warning", "there is no zone 'Alive'")]),
        (filtered('{Count("{CurrentBoard==\\"Sea\\"}") > 1}'), [("warning", "there is no board 'Sea'")]),
        (filtered("Size = 1 && CurrentMap = Side Map"), [("warning", "there is no map 'Side Map'")]),
        (filtered('{CurrentZone != "Reserves"}'), [("note", "there is no zone 'Reserves'")]),
        (filtered('{CurrentZone != "dead"}'), [("warning", "there is no zone 'dead'")]),
        (filtered('{CurrentZone == "" || CurrentZone =~ "D.*" || CurrentMap == "$Home$"}'), []),
        (filtered("CurrentMap = Main || CurrentZone =~ D.* || CurrentZone = $CurrentZone$"), []),
        (aimed('COUNTER|true|DECK|Gone|||||0|{"Draw"}'), [("warning", "there is no deck 'Draw'")]),
        (aimed("COUNTER|false|ZONE|Gone||Gone"), []),
        (aimed("COUNTER|true|CURMAP|Gone"), []),
        (aimed("COUNTER|false|MAP|||||0|0||true|CurrentZone|Gone"), [("warning", "there is no zone 'Gone'")]),
        (
            on_fort(make_trait("sendto", key=ctrl("J"), map='{"Gone"}')),
            [("warning", "there is no map 'Gone'")],
        ),
        (
            on_fort(make_trait("setprop", name="Points", level="Named Zone", place="Gone")),
            [("warning", "there is no zone 'Gone'")],
        ),
    ],
)
def test_places_named_anywhere(find, edit, expected):
    assert find("undefined-place", edit) == expected


@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        ("0,0;200,0;200,200;0,200", "10,10;50,10;50,50;10,50", ["warning"]),
        ("10,10;50,10;50,50;10,50", "10,10;50,10;50,50;10,50", ["warning"]),
        ("10,10;50,10;50,50;10,50", "0,0;200,0;200,200;0,200", []),
        ("0,0;200,0;200,200;0,200", "180,10;220,10;220,50;180,50", ["note"]),
        ("0,0;200,0;200,200;0,200", "198,10;240,10;240,50;198,50", []),
        # A ring, whose hole is reached along a cut.
        ("0,0;99,0;99,99;0,99;0,0;9,9;9,60;60,60;60,9;9,9", "10,10;50,10;50,50;10,50", []),
        ("0,0;200,0;200,200;0,200", "10,10", []),
    ],
)
def test_zones_that_hide_others(find, earlier, later, expected):
    zones = f'<{GRID}mapgrid.Zone name="A" path="{earlier}"/><{GRID}mapgrid.Zone name="B" path="{later}"/>'
    assert severities(find("hidden-zone", (DEAD_ZONE, zones + DEAD_ZONE))) == expected


def test_a_hidden_zone_that_pieces_are_sent_to_is_a_note(find):
    above = f'<{GRID}mapgrid.Zone name="Margin" path="290,0;400,0;400,200;290,200"/>'
    assert severities(find("hidden-zone", (DEAD_ZONE, above + DEAD_ZONE))) == ["note"]


@pytest.mark.parametrize(("format", "expected"), [("", []), ('locationFormat="Late $name$"', ["warning"])])
def test_a_zone_under_its_namesake_matters_if_they_differ(find, format, expected):
    above = f'{DEAD_ZONE} {format} path="290,0;400,0;400,200;290,200"/>'
    assert severities(find("hidden-zone", (DEAD_ZONE, above + DEAD_ZONE))) == expected


def test_stray_spaces(find):
    reading = make_trait("hideCmd", filter='{Nation == "x"}')
    assert find(None, on_fort(make_marker({"Nation ": "x"}), reading)) == [
        ("warning", "the property 'Nation ' has a stray space in its name")
    ]
    assert severities(find("stray-space", on_fort(make_marker({"Size ": "1"})))) == ["warning"]
    assert severities(find("stray-space", on_fort(make_marker({" Layer": "Forts"})))) == ["warning"]
    assert severities(find("stray-space", on_fort(make_marker({"Siz ": "1", "Two words": ""})))) == ["note"]


MASK = make_trait("obs", key=ctrl("M"))
TURN = make_trait("rotate", cw_key=ctrl("R"), cw_text="Turn")


def report(text, key="R"):
    return make_trait("report", keys=[ctrl(key)], format=text)


def viewer(attributes):
    return in_map(f"<{M}map.CounterDetailViewer {attributes}/>")


@pytest.mark.parametrize(
    ("edit", "leaks"),
    [
        (viewer('counterReportFormat="$BasicName$"'), True),
        (viewer('counterReportFormat="$PieceName$"'), False),
        (viewer('counterReportFormat="$BasicName$" propertyFilter="{!ObscuredToOthers}"'), False),
        (viewer("""counterReportFormat="$BasicName$" propertyFilter='{Layer=="Units" || A=="b"}' """), True),
        (
            viewer(
                """counterReportFormat="$BasicName$" propertyFilter='{Layer!="Units" &amp;&amp; A==""}' """
            ),
            False,
        ),
        (viewer("""counterReportFormat="$BasicName$" propertyFilter='{Step_Level!="2"}' """), False),
        (viewer("""counterReportFormat="$BasicName$" propertyFilter='{ObscuredToMe!="true"}' """), False),
        (on_fort(report("$BasicName$ turns"), MASK, TURN), True),
        (on_fort(report('{BasicName + " turns"}'), MASK, TURN), True),
        (on_fort(report('{ObscuredToOthers ? "A block" : "" + BasicName}'), MASK, TURN), False),
        (on_fort(report("$newPieceName$ turns"), MASK, TURN), False),
        (on_fort(report("$BasicName$ is shown", key="M"), MASK, TURN), False),
        (on_fort(report("$BasicName$ turns"), TURN), False),
        (on_fort(make_trait("label", "$BasicName$"), MASK), True),
        (on_fort(MASK, make_trait("label", "$BasicName$")), False),
    ],
)
def test_names_of_masked_pieces(find, edit, leaks):
    assert severities(find("mask-leak", edit)) == ["warning"] * leaks


def test_a_property_that_copies_the_name_leaks_only_outside_the_mask(find):
    copy, shown = (
        make_trait("calcProp", name="Tip", expression="{BasicName}"),
        viewer('counterReportFormat="$Tip$"'),
    )
    assert find("mask-leak", shown, on_fort(copy, MASK)) == [
        ("warning", "a stack viewer shows everyone Tip, which names masked pieces such as 'Fort'")
    ]
    assert find("mask-leak", shown, on_fort(MASK, copy)) == []


def button(kind, attributes):
    return f"<{M}{kind} {attributes}/>"


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        (button("GlobalKeyCommand", 'buttonText="Clear" buttonHotkey="117,0"'), ["warning"]),
        (button("GlobalKeyCommand", 'buttonText="Clear" hotkey="117,0"'), []),
        (button("DoActionButton", 'text="" hotkey="117,0"'), []),
        (button("DoActionButton", 'text="Go" hotkey="117,0" canDisable="true" propertyGate="Late"'), []),
        (button("ChartWindow", 'hotkey="118,0"') * 2, []),
        (
            button("DiceButton", 'text="A" hotkey="57344,0,roll"')
            + button("Inventory", 'hotkey="57344,0,roll"'),
            [],
        ),
        (button("Inventory", 'hotkey="70,130"'), ["note"]),
    ],
)
def test_hotkeys(find, others, expected):
    die = button("DiceButton", 'text="1d6" hotkey="117,0"')
    assert severities(find("hotkey-clash", in_module(die + others))) == expected


@pytest.mark.parametrize(
    ("x", "y", "edge", "expected"),
    [
        (101, 146, 0, []),
        (110, 145, 0, ["off-grid-piece"]),
        (333, 44, 0, []),  # in a zone with no grid
        (403, 145, 0, []),  # half of it shows
        (450, 145, 0, ["off-board-piece"]),
        (100, -50, 0, ["off-board-piece"]),
        (550, 145, 100, []),
    ],
)
def test_where_a_setup_puts_pieces(tmp_path, x, y, edge, expected):
    padding = ('mapName="Main"', f'mapName="Main" edgeWidth="{edge}"')
    path = write_module(tmp_path / "a.vmod", padding, entries={"june.vsav": save(commands(x, y))})
    assert [finding.check for finding in check_module(path).findings] == expected


def svg(body, namespace='xmlns="http://www.w3.org/2000/svg"'):
    links = 'xmlns:xlink="http://www.w3.org/1999/xlink"'
    square = '<rect id="box" width="9" height="9"/>'
    return f'<svg {namespace} {links} width="9" height="9">{square}{body}</svg>'.encode()


# Each with whether VASSAL draws it. tests/engine/test_finders_in_engine.py holds the engine to that.
DRAWINGS = {
    "plain.svg": (svg('<use xlink:href="#box"/>'), True),
    "short.svg": (svg('<rect id="ab" width="1" height="1"/><use xlink:href="#ab"/>'), False),
    "bare.svg": (svg("", namespace=""), False),
    "href.svg": (svg('<g><use href="#box"/></g>'), False),
    "idle.svg": (svg('<defs><use href="#box"/></defs><g style="display:none"><use href="#box"/></g>'), True),
    "use.svg": (svg('<use xlink:href="#gone"/>'), False),
    "fill.svg": (svg('<rect width="1" height="1" fill="url(#gone)"/>'), False),
    "fallback.svg": (svg('<rect width="1" height="1" fill="url(#gone) red"/>'), True),
    "clip.svg": (svg('<rect width="1" height="1" clip-path="url(#gone)"/>'), False),
    **{
        f"{name}{number}.svg": (svg(f"<defs><{name}/></defs>"), False)
        for number, name in enumerate(
            ["feDropShadow", "flowRoot", "hatch", "mesh", "meshgradient", "meshGradient", "solidcolor"]
        )
    },
    "cut.png": (png(900, 900)[:200], False),
    "endless.png": (png(9, 9)[:-12], True),
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_images_that_are_not_drawn(find, name):
    content, is_drawn = DRAWINGS[name]
    icon = ('name="Die"', f'name="Die" icon="{name}"')
    found = find(None, icon, entries={f"images/{name}": content})
    assert [(severity, "cannot draw" in text) for severity, text in found] == [("error", True)] * (
        not is_drawn
    )
    assert find("undrawable-image", icon, entries={f"images/{name}": content}) == found


def test_an_entry_that_java_cannot_unpack(tmp_path):
    path = write_module(tmp_path / "a.vmod")
    with zipfile.ZipFile(path, "a", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.txt", "a")
        archive.writestr("b.txt", "b")
    (finding,) = check_module(path).findings
    assert finding.message.endswith("'a.txt' is neither stored nor deflated (2 places)")


def test_a_name_in_utf_8_that_the_zip_does_not_mark_is_read_as_java_reads_it(tmp_path):
    icon = ('name="Die"', 'name="Die" icon="é.png"')
    path = write_module(tmp_path / "a.vmod", icon, entries={"images/##.png": png(1, 1)})
    path.write_bytes(path.read_bytes().replace(b"##.png", "é.png".encode()))
    assert "images/é.png" not in zipfile.ZipFile(io.BytesIO(path.read_bytes())).namelist()
    assert check_module(path).findings == ()


@pytest.mark.parametrize("game", ["crossing", "sample", "frontier"])
def test_modules_that_we_build_are_clean(tmp_path, game):
    run("build", DATA / game, "-o", tmp_path)
    (module,) = tmp_path.glob("*.vmod")
    assert list_found(check_module(module)) == []


def test_a_new_error_in_a_base_does_not_stop_a_build(tmp_path):
    write_module(
        tmp_path / "a.vmod",
        ('name="Die"', 'name="Die" icon="a.svg"'),
        entries={"images/a.svg": svg("<mesh/>")},
    )
    (tmp_path / "game.yaml").write_text(
        "format: 1\nid: sample\nname: Sample\nbase: a.vmod\nbaseline: accepted.json\n"
    )
    (tmp_path / "accepted.json").write_text('{"format": 1, "findings": []}')
    result = run("check", tmp_path)
    assert result.exit_code == 0 and "warning: VASSAL cannot draw 'a.svg'" in result.stdout
