"""Headings and references in other languages than English."""

import pytest

from hexwright.checks.documents import check_documents
from rulebooks import findings, read

# Three titles, a sentence with a reference, and one with an amount.
LANGUAGES = {
    "German": (
        "Übersicht",
        "Straßen",
        "Rückzug",
        "Für eine Brücke wird gezahlt, vgl. {}.",
        "Der Weg ist 1.8 Kilometer lang.",
    ),
    "French": (
        "Équipement",
        "Zones de contrôle",
        "Retraite",
        "Pour les ponts, voir {}.",
        "La route est de 1.8 kilomètres.",
    ),
    "Spanish": (
        "Órdenes",
        "Zonas de control",
        "Retirada",
        "Para los puentes, ver {}.",
        "El camino es de 1.8 kilómetros.",
    ),
    "Italian": (
        "Movimento",
        "Zone di controllo",
        "Ritirata",
        "Per il ponte, vedi {}.",
        "Il viaggio è di 1.8 chilometri.",
    ),
    "Japanese": ("移動", "支配地域", "退却", "橋については{}を参照する。", "道路の移動力は1.8倍である。"),
    "Chinese": ("移动", "控制区", "撤退", "桥梁的规则详见{}。", "道路的移动力是1.8倍。"),
}


def write_book(language, cited="1.2", last="1.2", mark=""):
    chapter, first, second, reference, amount = LANGUAGES[language]
    parts = [
        f"{mark}1.0 {chapter}",
        reference.format(cited),
        f"{mark}1.1 {first}",
        amount,
        f"{mark}{last} {second}",
        amount,
    ]
    return "\n\n".join(parts) + "\n"


@pytest.mark.parametrize(("name", "mark"), [("rules.txt", ""), ("rules.md", "## ")])
@pytest.mark.parametrize("language", LANGUAGES)
def test_headings_and_references(tmp_path, language, name, mark):
    document = read(tmp_path, write_book(language, mark=mark), name)
    assert [section.title for section in document.sections] == list(LANGUAGES[language][:3])
    assert [(each.number, each.points) for each in document.references] == [("1.2", "here")]
    assert check_documents([document]).findings == ()

    [finding] = findings(tmp_path, write_book(language, cited="1.7", mark=mark), name)
    assert (finding.severity, finding.message) == ("warning", "there is no section 1.7")


@pytest.mark.parametrize(
    ("language", "severity"), [("German", "error"), ("Japanese", "warning"), ("Chinese", "warning")]
)
def test_a_heading_that_the_first_release_did_not_read_fails_no_build(tmp_path, language, severity):
    [finding] = findings(tmp_path, write_book(language, cited="1.1", last="1.1"))
    assert (finding.check, finding.severity) == ("duplicate-section", severity)


@pytest.mark.parametrize(
    ("heading", "number"),
    [
        ("Regel 1.2 Furten", "1.2"),
        ("Artículo 1.2 Vados", "1.2"),
        ("１．２　河川", "1.2"),
        ("【1.2】河川", "1.2"),
        ("1.2河川", "1.2"),
        ("第1.2节 河流", "1.2"),
        ("第2章 戦闘", "2"),
        ("Kapitel 2: Kampf", "2"),
        ("2. Überfälle", "2"),
    ],
)
def test_ways_to_number_a_heading(tmp_path, heading, number):
    document = read(
        tmp_path, f"## 1.1 Roads\n\nSo.\n\n## {heading}\n\nSo.\n\n## 2.1 Odds\n\nSo.\n", "rules.md"
    )
    assert [section.number for section in document.sections] == ["1.1", number, "2.1"]


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("German", "Es folgt ein Rückzug ({})."),
        ("Japanese", "敗者は退却（{}）する。"),
        ("Chinese", "失败的单位必须撤退（见{}）。"),
    ],
)
def test_a_stale_reference(tmp_path, language, sentence):
    def check(number):
        text = write_book(language).replace("\n\n1.1", f"\n\n{sentence.format(number)}\n\n1.1")
        return [finding.hint for finding in findings(tmp_path, text)]

    assert (check("1.1"), check("1.2")) == (["did you mean 1.2?"], [])


def test_a_passage_twice_in_chinese(tmp_path):
    passage = "单位进入敌方控制区时必须立即停止移动。离开控制区需要额外支付一点移动力。\n\n"
    [finding] = findings(tmp_path, write_book("Chinese") + "\n" + passage * 2)
    assert (finding.check, finding.severity) == ("repeated-passage", "warning")


def test_spanish_ver_is_a_version_in_english(tmp_path):
    assert (
        findings(tmp_path, "1.0 Rules\nThis is the second text of the game (ver 1.7).\n1.1 Maps\nSo.\n") == ()
    )


@pytest.mark.parametrize(
    ("language", "usual", "other"),
    [
        ("Chinese", "然后，把一个德国军放入预备区。", "最后，把一个英国军放入预备区。"),
        ("German", "Das ist die Aufgabe {}.", "Das gilt für die Ausgabe."),
        ("German", "Es zählt der Garten {}.", "Das gilt für die Gärten."),
    ],
)
def test_ordinary_words_are_not_taken_for_a_name(tmp_path, language, usual, other):
    sentences = [usual.format(count) for count in range(4)]
    assert findings(tmp_path, "\n\n".join([write_book(language), *sentences, other])) == ()


def test_a_name_in_latin_letters_is_compared_within_chinese(tmp_path):
    text = (
        write_book("Chinese") + "\n盟军控制Kharkov时获胜。\n\n援军在Kharkov登场。\n\n单位退往Kharkiv附近。\n"
    )
    assert [finding.facts["name"] for finding in findings(tmp_path, text)] == ["Kharkiv"]
