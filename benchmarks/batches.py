"""Siblings by the thousand."""

from collections import deque

from plants import distinct_triangles
from timing import FIRST_SEED, command_table, ez_tree, median_seconds, table

import seedscape as ss

COUNT = 1000


def seconds_each(verb, name):
    def siblings(seed):
        deque(ss.batch(verb, name, seed=seed, count=COUNT), maxlen=0)

    verb(name)
    return median_seconds(siblings, 1, 0) / COUNT


def run():
    peer, peer_triangles = ez_tree()
    peer_rate = peer_triangles / peer
    rows = [("ez-tree Oak Medium", f"{peer * 1e3:.2f}", "", f"{peer_rate / 1e6:.1f}", 1)]
    for name in ("oak", "cypress", "palm", "salmonberry"):
        whole, growing = seconds_each(ss.model, name), seconds_each(ss.grow, name)
        rate = distinct_triangles(ss.model(name, seed=FIRST_SEED)) / whole
        times = (f"{whole * 1e3:.2f}", f"{growing * 1e3:.2f}")
        rows.append((name, *times, f"{rate / 1e6:.1f}", f"{rate / peer_rate:.1f}"))
    headings = "1,000 siblings, one core | ms each | Of that, growing | Million distinct/s"
    table(headings + " | Times the peer's", rows)
    commands = [
        f"{words} --jobs {jobs}"
        for words in ("model oak --count 1000", "paint oak --count 300", "model valley --count 6")
        for jobs in (1, 2)
    ]
    commands += [f"model oak --detail low --count {count} --jobs 2" for count in (1000, 10_000)]
    command_table(*commands)
