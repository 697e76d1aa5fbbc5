import random

import pytest
from lxml import etree

from hexwright.modules.merge.modules import merge_modules
from hexwright.modules.merge.order import merge_order
from merging.edits import as_version, edit, list_editable, outline
from module_checks.sample import BUILD
from support import SHARED


def merge(base, ours, theirs):
    merged = merge_modules(*map(as_version, (base, ours, theirs)))
    assert merged.conflicts == []
    return outline(etree.fromstring(merged.files["buildFile.xml"]))


def check_laws(base, seed, count):
    chosen = random.Random(seed).sample(range(len(list_editable(base))), 2 * count)
    x, y, both = edit(base, chosen[:count]), edit(base, chosen[count:]), edit(base, chosen)
    assert merge(base, x, base) == outline(x)
    assert merge(base, base, x) == outline(x)
    assert merge(base, x, x) == outline(x)
    assert merge(base, x, y) == merge(base, y, x) == outline(both)


@pytest.mark.parametrize("seed", range(25))
def test_the_laws_of_merging_hold(seed):
    check_laws(etree.fromstring(BUILD), seed, count=6)


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["paths-of-glory", "bastogne", "asl-pbs-extension", "vassal-tour"])
def test_the_laws_hold_for_real_modules(name):
    (build_file,) = (SHARED / "corpus" / "modules" / name).glob("buildFile*")
    check_laws(etree.fromstring(build_file.read_bytes()), seed=1, count=20)


@pytest.mark.parametrize("seed", range(50))
def test_one_sides_order_is_kept(seed):
    chance = random.Random(seed)
    base = list(range(8))
    changed = chance.sample([*base, "a", "b"], 10)
    assert merge_order(base, base, changed) == changed
    assert merge_order(base, changed, base) == changed
    assert merge_order(base, changed, changed) == changed
