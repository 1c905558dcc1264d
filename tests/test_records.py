import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import patchlens
from patchlens import InputError
from patchlens.ui.handlers.library import chart_puzzles
from patchlens.ui.server.attempts import LONGEST_SECONDS, Attempts
from patchlens.ui.server.record_file import RecordFile, Row
from patchlens.ui.server.records import Records, default_path

CHART = "chart-001"
SOLUTION = patchlens.solve(chart_puzzles()[CHART]).patches


@pytest.fixture
def path(tmp_path):
    return tmp_path / "made" / "on" / "first use.sqlite3"


def test_only_a_faster_time_replaces_a_record_and_it_survives_a_restart(path):
    assert Records(path).all() == {}
    offers = ((900, "a"), (950, "a"), (900, "b"), (900, "a"), (800, "c"))  # the fourth is the first, sent again
    taken = [Records(path).offer(CHART, time, str(time), attempt) for time, attempt in offers]
    assert taken == [True, False, False, True, True]
    assert Records(path).all() == {CHART: (800, "800")}


def test_simultaneous_finishes_leave_the_fastest(path):
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(lambda time: Records(path).offer(CHART, time, str(time), "a"), range(140, 100, -1)))
    assert Records(path).all() == {CHART: (101, "101")}


def test_a_nickname_stays_text_and_only_its_holder_changes_it(path):
    (records := Records(path)).offer(CHART, 5, "'); DROP TABLE records;\n\ud800", "mine")
    records.rename("another", "thief")
    assert records.all()[CHART].nickname.strip() == "'); DROP TABLE records;"
    records.rename("mine", "x" * 99)
    assert records.all()[CHART].nickname == "x" * 24


FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        *((name, name) for name in (f"a {FAMILY}", SCOTLAND, "🏳️\u200d🌈👍🏽", "می\u200cروم", "\U0001faea")),
        ("x" * 23 + FAMILY + "y", "x" * 23 + FAMILY),
        (FAMILY * 30, FAMILY * 24),
        ("a\u202eb\0c \t d", "abc d"),
        ("ab" + "\u0301" * 9999, "a"),
    ],
    ids=lambda _: "",
)
def test_a_nickname_is_kept_as_typed_and_cut_between_signs(path, typed, kept):
    Records(path).offer(CHART, 5, typed, "mine")
    assert Records(path).all()[CHART].nickname == kept


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_win_is_refused_while_the_file_is_locked_and_counts_when_it_is_sent_again(path, lock):
    (records := Records(path)).offer(CHART, 900, "first", "a")
    with closing(sqlite3.connect(path)) as other:
        other.execute(f"BEGIN {lock}")
        with pytest.raises(InputError, match="locked"):
            records.offer(CHART, 800, "second", "b")
    assert records.offer(CHART, 800, "second", "b")
    assert (records.all(), list(path.parent.iterdir())) == ({CHART: (800, "second")}, [path])


def test_records_that_an_earlier_release_left_waiting_arrive(path):
    (records := Records(path)).offer(CHART, 900, "first", "a")
    records.offer("chart-002", 500, "kept", "b")
    waiting = RecordFile(path.with_suffix(".waiting.sqlite3"))
    for row in (Row(CHART, 800, "second", "c"), Row("chart-002", 600, "slower", "d")):
        waiting.put(row)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(InputError, match="locked"):
            records.all()
    assert records.all() == {CHART: (800, "second"), "chart-002": (500, "kept")}
    assert list(path.parent.iterdir()) == [path]


def test_a_database_of_version_1_opens(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "old.sqlite3")) as database:
        database.executescript(
            "CREATE TABLE records (chart TEXT PRIMARY KEY, milliseconds INTEGER NOT NULL, nickname TEXT NOT NULL,"
            " attempt TEXT NOT NULL, set_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP); PRAGMA user_version = 1;"
            "INSERT INTO records VALUES ('chart-007', 4200, 'quick', 'x', '2026-12-25 00:00:00');"
        )
    assert Records(path).all() == {"chart-007": (4200, "quick")}


def test_a_damaged_or_newer_database_is_left_alone(tmp_path):
    (damaged := tmp_path / "damaged").write_text("not a database" * 20)
    with closing(sqlite3.connect(newer := tmp_path / "newer")) as database:
        database.execute("PRAGMA user_version = 2")
    for path, words in ((damaged, "damaged"), (newer, "newer")):
        before = path.read_bytes()
        with pytest.raises(InputError, match=words):
            Records(path).offer(CHART, 1, "", "a")
        assert path.read_bytes() == before


def test_a_setting_moves_the_records(monkeypatch, tmp_path):
    monkeypatch.setenv("PATCHLENS_DATA_DIR", str(tmp_path))
    assert default_path().parent == tmp_path


def test_the_server_times_an_attempt_once_and_checks_its_tiling():
    attempts = Attempts(iter((100, 112.5)).__next__)
    attempt = attempts.start(CHART)
    assert attempts.finish(attempt, SOLUTION[1:]) is None
    assert attempts.finish("made up", SOLUTION) is None
    assert attempts.finish(attempt, SOLUTION) == (CHART, 12_500)
    assert attempts.finish(attempt, SOLUTION) == (CHART, 12_500)


def test_a_day_old_attempt_does_not_count():
    attempts = Attempts(iter((0, LONGEST_SECONDS)).__next__)
    assert attempts.finish(attempts.start(CHART), SOLUTION) is None
