from itertools import product

import pytest

from patchlens.formats.decoding import decode

TITLES = ["", "Grille du café\n", "Rätsel – Nr. 3 “x”\n", "7×5\n", "四角に切れ\n", "Задача\n", "🧩 Patches\n"]
BOARDS = ["2 .", "4 .\n. .\n", "4,\n,", "2x2:4c", "4s .  .  4t\n.  .  2t .\n", ". . . . 4 . . . .\n" * 30]


def check(encoding, *parts):
    for title, board, empty, space in product(*parts, " \u00a0"):
        data = (title + board.replace(".", empty).replace(" ", space)).encode(encoding, "replace")
        assert decode(data) == data.decode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_short_texts_decode_exactly(encoding):
    check(encoding, TITLES, BOARDS, ".–•·")


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_wide_encodings_need_no_mark(encoding):
    check(encoding, TITLES, [*BOARDS, "4 .\n. .\nありがとう", "４\u3000・\n・\u3000・"], ".–•·")


def test_a_title_in_another_code_page_does_not_spoil_the_board():
    assert decode("「四角」\n4 .\n. .".encode("shift-jis")).endswith("\n4 .\n. .")


def test_utf_8_is_never_taken_for_another_encoding():
    assert [decode(text.encode()) for text in ("7×5\n4,\n,", "2 □", "2 ·")] == ["7×5\n4,\n,", "2 □", "2 ·"]


def test_one_accent_far_down_a_long_text():
    text = "4 .\n. .\n\n" * 5000 + "café –"
    assert decode(text.encode()) == decode(text.encode("cp1252")) == text
