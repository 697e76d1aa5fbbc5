"""Picking from many units that are alike looks at only a few of them."""

from hexwright.resolve.setup_lists.unit_pool import UnitPool


def test_each_pick_asks_about_a_few_units_and_takes_them_in_order():
    left = {f"u{number}": 1 for number in range(1000)}
    pool, asked, taken = UnitPool(left, lambda _: "infantry"), [], []

    def count_left(id):
        asked.append(id)
        return left[id]

    while sample := pool.sample_left(1, count_left):
        taken.append(next(iter(sample)))
        left[taken[-1]] = 0
    assert taken == list(left)
    assert len(asked) < 10 * len(left)
