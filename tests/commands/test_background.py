"""The time that background work says it has left. The clock is the test's own."""

from threading import Event

import pytest

from kubik.commands.duel import background


@pytest.mark.parametrize(
    ("spent", "left"),
    [(0.5, 6), (1, 3), (10, 30)],
    ids=["too early to tell", "a quick machine", "a slow machine"],
)
def test_the_time_left_follows_the_pace_of_the_machine(monkeypatch, spent, left):
    now = [100.0]
    monkeypatch.setattr(background, "monotonic", lambda: now[0])
    has_reported, may_end = Event(), Event()

    def do_a_quarter(report):
        report(0.25)
        has_reported.set()
        may_end.wait()

    work = background.Background(do_a_quarter, expected_seconds=8)
    work.begin()
    has_reported.wait()
    now[0] += spent
    estimate = work.estimate_seconds_left()
    may_end.set()
    work.cancel()
    assert estimate == left
