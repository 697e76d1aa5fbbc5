"""Gaps and overlaps between ranges, however they are worded."""

import pytest

from rulebooks import findings


def table(head, *cells):
    return f"| {head} | Result |\n|---|---|\n" + "".join(f"| {cell} | Rain |\n" for cell in cells)


def check(tmp_path, text):
    return [(finding.severity, finding.message) for finding in findings(tmp_path, text, "rules.md")]


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("On a roll of 1-3 the raid fails; on 5-6 it works.", "leave out 4"),
        ("On a roll of 1-3 the raid fails and on 5-6 it works.", "leave out 4"),
        ("On a roll of 1 to 4 the raid fails. On a roll of 4 to 6 it works.", "both cover 4"),
        ("On a roll of 1 or 2 it fails. On a roll of 4, 5 or 6 it works.", "leave out 3"),
        ("On a roll of three or less it fails. On a roll of five or more it works.", "leave out 4"),
        ("With 10 VP or more, Red wins. With 10 VP or less, Blue wins.", "both cover 10"),
        ("With at most 9 points Blue wins. With at least 11 points Red wins.", "leave out 10"),
        ("With fewer than 10 points Blue wins. With 11 or more points Red wins.", "leave out 10"),
        ("Through Turn 4 it is dry. Starting on Turn 6 it rains.", "leave out 5"),
        ("Until Turn 4 it is dry. From Turn 6 onwards it rains.", "leave out 5"),
        ("From Turn 1 to Turn 4 it is dry. From Turn 6 to Turn 9 it rains.", "leave out 5"),
        ("Between turns 1 and 4 it is dry. Between turns 6 and 9 it rains.", "leave out 5"),
        ("From January to March it snows. From May to August it is dry.", "leave out April"),
        ("In 1939-41 it costs one. In 1943-45 it costs two.", "leave out 1942"),
        ("- 0-9: defeat\n- 10-19: draw\n- 21-29: victory\n- 30+: triumph", "leave out 20"),
        ("Roll a die:\n\n- 1-2: Clear\n- 3: Mud\n- 5-6: Snow", "leave out 4"),
        ("Roll a die:\n\n- 1-3: Clear\n- 3: Mud\n- 4-6: Snow", "both cover 3"),
        ("Roll a die:\n\n    1-2   Clear\n    4-6   Snow", "leave out 3"),
        ("Bei einem Wurf von 1 bis 3 wird nicht gezogen, und bei 5 bis 6 wird gezogen.", "leave out 4"),
        ("出目が3以下ならば失敗する。出目が5以上ならば成功する。", "leave out 4"),
        (table("Die", "≤ 2", "3", "5+"), "leave out 4"),
        (table("Die", "1, 2", "3-4", "4-6"), "both cover 4"),
        (table("VP", "30 or more", "20-29", "10-18", "9 or less"), "leave out 19"),
        (table("Losses", "-4 to -2", "-1 to 1", "3 to 5", "6+"), "leave out 2"),
        (table("Dice", "11-16", "21-33", "41-52", "53-66"), "leave out 34 to 36"),
        ("| Die | 1-2 | 3 | 5-6 |\n|---|---|---|---|\n| Sky | Sun | Fog | Rain |", "leave out 4"),
    ],
)
def test_a_break_is_a_warning(tmp_path, text, ending):
    [(severity, message)] = check(tmp_path, text)
    assert severity == "warning"
    assert message.endswith(ending)


@pytest.mark.parametrize(
    "text",
    [
        "On a roll of 1-3 it fails; on a 4 it stalls; on 5-6 it works.",
        "On a roll of 1-2 it fails, and on 4-6 it works. Otherwise it stalls.",
        "On a roll of 1-2 it is lost, and on 5-6 it is promoted.",
        "Until Turn 5 it is dry. From Turn 5 it rains.",
        "It was quiet in September and October. A lull may end in October or November.",
        "It rains on Turns 1-3 and 5-7.",
        "On each of days 2 to 6 the price must lie between 6 and 9.",
        "On turns 1-3 a side may buy 3-5 units.",
        "A stack has at least 2 units and at most 3 units.",
        "The 3-4 infantry attacks the 4-6 cavalry.",
        "Red holds hexes 1010-1015. Blue holds hexes 1017-1020.",
        "It is for 2-4 players, and takes 4-6 hours.",
        table("Odds", "1-3", "1-2", "1-1", "2-1", "3-1"),
        table("Dice", "11-16", "21-36", "41-66"),
        table("Unit", "1-4", "2-4", "3-4", "4-6"),
        table("Die", "1-2", "3", "4-6"),
    ],
)
def test_ranges_that_leave_nothing_open_give_nothing(tmp_path, text):
    assert check(tmp_path, text) == []
