"""`python -m benchmarks.recordings kills` does this fifty times."""

from random import Random

from tests.archive.crashes import crash


def test_a_kill_loses_no_verdict_and_little_video(data_folder):
    rng = Random(0)
    verdicts, lost_s = zip(*(crash(data_folder, rng) for _ in range(3)), strict=True)
    assert sum(verdicts) > 10
    assert max(lost_s) < 2
