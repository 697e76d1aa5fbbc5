"""Dropping brackets never changes which operator goes first."""

from itertools import product

from hexwright.export.module.translation.brackets import drop_spare_brackets

# Java's operators, from the loosest.
LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "+ -", "* / %"]


def test_brackets_stay_just_where_an_operator_needs_them():
    ranked = [(rank, operator) for rank, level in enumerate(LEVELS) for operator in level.split()]
    for (inner_rank, inner), (outer_rank, outer) in product(ranked, repeat=2):
        left, right = f"(a {inner} b) {outer} c", f"c {outer} (a {inner} b)"
        assert (drop_spare_brackets(left) == left) == (inner_rank < outer_rank), left
        if inner != outer or inner not in ("&&", "||"):
            assert (drop_spare_brackets(right) == right) == (inner_rank <= outer_rank), right
