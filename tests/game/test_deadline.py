"""A search's rounds are sized to fit its time. The clock here moves only when work is done."""

from types import SimpleNamespace

import pytest

from game.core.deadline import Deadline, OutOfTime

OVERHEAD = 0.01


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, perf_counter=lambda: clock.now)
    monkeypatch.setattr("game.core.deadline.time", clock)
    return clock


@pytest.mark.parametrize("true_speed", [400, 1000, 5000])
def test_rounds_fill_the_time_and_end_within_it_however_wrong_the_first_guess(clock, true_speed):
    deadline = Deadline(1.0)
    sizes = []
    for work in deadline.rounds(1000, OVERHEAD, longest=0.2):
        sizes.append(work)
        clock.now += OVERHEAD + work / true_speed
        deadline.check()
    assert 1 - 2 * OVERHEAD <= clock.now <= 1
    assert max(sizes[1:]) == pytest.approx(true_speed * (0.2 - OVERHEAD))


def test_no_round_begins_without_time_for_one(clock):
    deadline = Deadline(1.5 * OVERHEAD)
    assert not list(deadline.rounds(1000, OVERHEAD, longest=0.2))
    clock.now = 1
    with pytest.raises(OutOfTime):
        deadline.check()
