import subprocess
import sys
import time
from random import Random

import psutil
import pytest

from game.core.files import CODE
from game.core.phrases import Translator
from game.records.setup import GameSetup
from game.review import analyst as analyst_module
from game.review import report as report_module
from game.review.analyst import ReviewClient
from game.review.judging import appraise, appraiser_for
from game.review.report import Report
from tests.game.test_review import MALILLA, SPITE, moves_of

SETUP = GameSetup(MALILLA, ("random", "easy", "easy", "easy"), seed=4)
MOVES = moves_of(SETUP, 40)


def workers():
    return [p for p in psutil.Process().children() if p.status() != "zombie" and "game.review.worker" in p.cmdline()]


def advance(report, analyst, until):
    for _ in range(20_000):
        report.advance(analyst)
        if until():
            return
        time.sleep(0.002)
    raise TimeoutError


@pytest.fixture
def analyst():
    analyst = ReviewClient(MALILLA)
    yield analyst
    analyst.close()


def test_a_worker_that_dies_is_reported_and_the_review_carries_on_to_the_same_findings(analyst):
    report = Report(SETUP, MOVES, 0, work=0.05)
    advance(report, analyst, lambda: report.findings)
    workers()[0].kill()
    advance(report, analyst, lambda: report.failure)
    assert Translator()(report.failure) == "The review stopped, because Expert's process ended unexpectedly."
    assert not workers()
    report.failure = None
    advance(report, analyst, lambda: report.is_done)
    assert report.mistakes
    for decision, sent in report.findings:
        here = appraise(appraiser_for(MALILLA)(decision.view), decision.line, Random(decision.at), 0.05)
        assert (sent.better, sent.why) == (here.better, here.why)
        assert sent.chance == pytest.approx(here.chance, abs=1e-3)


def test_a_worker_that_never_answers_is_given_up_on(analyst, monkeypatch):
    monkeypatch.setattr(analyst_module, "PATIENCE", -1)
    report = Report(SETUP, MOVES, 0)
    advance(report, analyst, lambda: report.failure)
    assert report.failure.key == "review.hung"
    assert not workers()


def test_a_worker_that_cannot_start_is_reported_with_the_cause(analyst, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    report = Report(SETUP, MOVES, 0)
    advance(report, analyst, lambda: report.failure)
    assert Translator()(report.failure).startswith("The review stopped, because Expert's process failed: ")


def test_the_worker_ends_when_its_input_does():
    command = [sys.executable, "-m", "game.review.worker", "spite"]
    assert subprocess.run(command, cwd=CODE, input=b"", timeout=60).returncode == 0


class Tally:
    """Stands in for the analyst, and adds up the work that is asked of it."""

    work = 0.0

    def appraisal(self, decision, work):
        self.work += work
        return report_module.Appraisal(0.5, decision.at % 97 / 200, ("pass",))


def test_a_very_long_game_takes_no_more_work_than_a_long_one_and_lists_the_costliest_in_order():
    setup = GameSetup(SPITE, ("easy", "easy"), {"target": 1000}, seed=1)
    report, tally = Report(setup, moves_of(setup, 4000), 0), Tally()
    while not report.is_done:
        report.advance(tally)
    assert len(report.reader.decisions) > len(report.findings) == report_module.MOST_DECISIONS
    assert tally.work == pytest.approx(report_module.USUAL_DECISIONS)
    assert report.findings[-1].decision.at > 3900
    listed = report.costliest
    assert [finding.decision.at for finding in listed] == sorted(finding.decision.at for finding in listed)
    costs = sorted(finding.appraisal.cost for finding in report.findings)
    assert sorted(finding.appraisal.cost for finding in listed) == costs[-5:]
