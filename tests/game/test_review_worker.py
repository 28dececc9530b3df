import re
import subprocess
import sys
import time
from random import Random

import pytest

from game.core.files import CODE
from game.core.phrases import Translator
from game.modes.review import client as client_module
from game.modes.review import report as report_module
from game.modes.review.client import ReviewClient
from game.modes.review.judging import appraise
from game.modes.review.report import Report
from game.records.record import Record
from game.records.setup import GameSetup
from tests.game.live import workers
from tests.game.test_review import MALILLA, moves_of

SETUP = GameSetup.of("malilla", ("random", "easy", "easy", "easy"), {"deals": 1}, seed=5)
RECORD = Record(SETUP, tuple(moves_of(SETUP, 40)))


def advance(report, client, until):
    for _ in range(20_000):
        report.advance(client)
        if until():
            return
        time.sleep(0.002)
    raise TimeoutError


@pytest.fixture
def client():
    client = ReviewClient(MALILLA)
    yield client
    client.close()


def test_a_worker_that_dies_is_reported_and_the_review_carries_on_to_the_same_findings(client):
    report = Report(RECORD, 0, work=0.05)
    advance(report, client, lambda: report.findings)
    workers()[0].kill()
    advance(report, client, lambda: report.failure)
    assert Translator()(report.failure) == "The review stopped, because Expert stopped unexpectedly."
    assert not workers()
    report.failure = None
    advance(report, client, lambda: report.is_done)
    assert report.mistakes
    for decision, sent in report.findings:
        here = appraise(MALILLA.appraiser(decision.view), decision.line, Random(decision.at), 0.05)
        assert (sent.better, sent.why) == (here.better, here.why)
        assert sent.chance == pytest.approx(here.chance, abs=1e-3)


def test_a_worker_that_never_answers_is_given_up_on(client, monkeypatch):
    monkeypatch.setattr(client_module, "MAX_SECONDS", -99)
    report = Report(RECORD, 0)
    advance(report, client, lambda: report.failure)
    assert Translator()(report.failure) == "The review stopped, because Expert gave no answer."
    assert not workers()


def test_a_worker_that_cannot_start_is_reported_with_the_cause(monkeypatch, tmp_path, home):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    client = ReviewClient(MALILLA)
    report = Report(RECORD, 0)
    advance(report, client, lambda: report.failure)
    assert Translator()(report.failure) == "The review stopped, because Expert would not start."
    assert re.search("No such file|not found|cannot find", (home / "sobremesa.log").read_text(encoding="utf-8"))


def test_the_worker_ends_when_its_input_does():
    command = [sys.executable, "-m", "game.worker", "spite"]
    assert subprocess.run(command, cwd=CODE, input=b"", timeout=60).returncode == 0


class Tally:
    """Stands in for the analyst, and adds up the work that is asked of it."""

    work = 0.0

    def appraisal(self, decision, work):
        self.work += work
        return report_module.Appraisal(0.5, decision.at % 97 / 200, ("pass",))


def test_a_very_long_game_takes_no_more_work_than_a_long_one_and_lists_the_costliest_in_order():
    setup = GameSetup.of("spite", ("easy", "easy"), {"target": 1000}, seed=1)
    report, tally = Report(Record(setup, tuple(moves_of(setup, 4000))), 0), Tally()
    while not report.is_done:
        report.advance(tally)
    assert len(report.reader.decisions) > len(report.findings) == report_module.MOST_DECISIONS
    assert tally.work == pytest.approx(report_module.USUAL_DECISIONS)
    assert report.findings[-1].decision.at > 3900
    listed = report.costliest
    assert [finding.decision.at for finding in listed] == sorted(finding.decision.at for finding in listed)
    costs = sorted(finding.appraisal.cost for finding in report.findings)
    assert sorted(finding.appraisal.cost for finding in listed) == costs[-5:]
