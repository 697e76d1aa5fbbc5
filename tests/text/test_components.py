"""One element into plain data and back."""

import pytest
from lxml import etree

from hexwright.findings import Source
from hexwright.formats.yaml import parse_yaml
from hexwright.formats.yaml_writer import write_yaml
from hexwright.modules.text.components import ComponentReader, ComponentWriter
from hexwright.vassal.archive import parse_xml

DICE, SLOT = "VASSAL.build.module.DiceButton", "VASSAL.build.widget.PieceSlot"


def read(text):
    findings = []
    reader = ComponentReader(findings)
    return reader.read_component(parse_yaml(text, "a.yaml", findings)), findings


@pytest.mark.parametrize(
    ("xml", "shown"),
    [
        (f'<{DICE} hotkey="75,130" name="2d6"/>', "Dice Button: {name: 2d6, hotkey: Ctrl+K}"),
        (f'<{DICE} name="x" hotkey="75,2"/>', "hotkey: Ctrl+K"),
        (f'<{DICE} hotkey="57401,0,Roll"/>', "hotkey: Roll"),
        (
            f'<{DICE} hotkey="what" later="1" prompt="maybe"/>',
            "extra: {hotkey: what, later: 1, prompt: maybe}",
        ),
        (f'<{DICE} name="a&#10;b\\"/>', "name:"),
        (f"<{SLOT}>+/12/delete;Kill;68,130\tpiece;;;a.png;A/\tnull;0;0;7;0</{SLOT}>", "key: Ctrl+D"),
        (f"<{SLOT}>+/null/delete;Kill;68,130 piece;;;a.png;A</{SLOT}>", "Single Piece: '+/null/"),
        ('<my.Own contains="1" size="2">text</my.Own>', "class my.Own: {size: 2, extra: {contains: 1}"),
        ('<option name="undoHotKey">90,130</option>', "content: Ctrl+Z"),
        ('<option name="undoHotKey">odd</option>', "XML:"),
        ("<Own><!-- why --><a><![CDATA[<b>]]></a><c>x<d/>y</c></Own>", "XML: '<!-- why -->'"),
    ],
)
def test_an_element_is_readable_and_comes_back_the_same(xml, shown):
    text = write_yaml(ComponentWriter().show_component(parse_xml(xml.encode(), Source("b"))))
    element, findings = read(text)
    assert shown in text
    assert (etree.tostring(element).decode(), findings) == (xml, [])


def test_an_edit_wins_over_the_noted_spelling():
    element, _ = read("dice button: {HOTKEY: Ctrl+J, exact: {hotkey: '75,2'}}")
    assert element.attrib == {"hotkey": "74,130"}


@pytest.mark.parametrize(
    ("mistake", "hint"),
    [
        ("class a²", "write a class of your own as `class my.Own`"),
        ("Dice Buton", "did you mean 'Dice Button'?"),
        ("Dice Button: {nSids: 6}", "did you mean 'nSides'?"),
        ("Dice Button: {hotkey: Crtl+K}", "did you mean 'Ctrl+K'?"),
        ("Dice Button: {prompt: flase}", "did you mean 'false'?"),
        ("Single Piece: {traits: [Basic Piece, Delet]}", "did you mean 'Delete'?"),
        ("Single Piece: {trait: [Basic Piece]}", "did you mean 'traits'?"),
    ],
)
def test_a_typo_is_one_finding_at_its_line(mistake, hint):
    _, findings = read(f"Module:\n  contains:\n    - {mistake}\n")
    assert [(found.file, found.line, found.hint) for found in findings] == [("a.yaml", 3, hint)]
