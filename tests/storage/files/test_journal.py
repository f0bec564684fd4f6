"""The journal, as people add to it with editors and shells."""

import time
from pathlib import Path

import pytest

from tests.support import hero_card, write

JOURNAL = Path("journal.md")
TODAY = time.strftime("%Y-%m-%d")


@pytest.fixture(autouse=True)
def party(kubik, empty_folder):
    hero_card("A")
    kubik("party a")


def append(raw):
    write(JOURNAL, JOURNAL.read_bytes() + raw)


def dated(kubik, flags=""):
    return [(each["date"], each["text"]) for each in kubik.json(f"journal {flags}")["entries"]]


@pytest.mark.parametrize("filler", [0, 2_000])
@pytest.mark.parametrize("heading", ["## 2020-01-15", "  ##\t2020-01-15, the flashback"])
def test_a_note_goes_under_today_whatever_heading_was_written_last(kubik, heading, filler):
    append(f"{heading}\n".encode() + b"long ago\n" * (filler + 1))
    kubik("note now"), kubik("note again")
    assert dated(kubik, "--all")[-3:] == [
        ("2020-01-15", "long ago"),
        (TODAY, "now"),
        (TODAY, "again"),
    ]
    assert dated(kubik) == [(TODAY, "The party: A."), (TODAY, "now"), (TODAY, "again")]
    assert JOURNAL.read_text().count(f"## {TODAY}") == 2


def test_a_long_evening_gets_one_heading(kubik):
    append(b"### Not a day\n" + b"a player's line\n" * 2_000)
    kubik("note now")
    assert JOURNAL.read_text().count(f"## {TODAY}") == 1


def test_todays_date_inside_a_line_is_no_heading(kubik):
    write(JOURNAL, f"## 2020-01-15\nsee ## {TODAY} below\n")
    kubik("note now")
    assert dated(kubik) == [(TODAY, "now")]


@pytest.mark.parametrize("filler", [0, 2_000])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16"])
@pytest.mark.parametrize("stray", ["from the shell", "из «оболочки»"])
def test_a_stray_line_of_utf_16_does_not_change_the_journals_encoding(
    kubik, stray, encoding, filler
):
    append(b"a player's line\n" * filler + f"{stray}\r\n".encode(encoding))
    before = JOURNAL.read_bytes()
    kubik("note привет"), kubik("hero damage a 1")
    added = JOURNAL.read_bytes().removeprefix(before).decode("utf-8")
    assert "привет" in added and "life 100 → 99" in added and "\0" not in added
    assert [text for _date, text in dated(kubik)][-2:] == ["привет", "A: life 100 → 99"]
    assert f"line {4 + filler}: 1 line is in another encoding" in kubik.run("journal").stderr


@pytest.mark.parametrize("encoding", ["cp1251", "cp866"])
def test_nor_does_a_long_stray_line_in_a_code_page(kubik, encoding):
    kubik("hero damage a 1")
    append("строка из командной строки, длиннее всего прочего\r\n".encode(encoding))
    kubik("note привет")
    assert JOURNAL.read_bytes().rstrip().endswith("привет".encode())
    assert dated(kubik)[1][1] == "A: life 100 → 99"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le"])
def test_a_journal_in_utf_16_stays_so_after_a_stray_line_of_odd_length(kubik, encoding):
    write(JOURNAL, JOURNAL.read_text().encode(encoding) + b"four\n")
    kubik("note привет")
    assert dated(kubik)[-1] == (TODAY, "привет")


def test_a_code_page_is_known_from_russian_far_into_the_file(kubik):
    append(b"plain\n" * 3_000 + "было дело\n".encode("cp1251") + b"plain\n" * 3_000)
    kubik("note привет")
    assert JOURNAL.read_bytes().endswith("привет\n".encode("cp1251"))


def test_a_file_that_is_no_text_is_left_alone(kubik):
    picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01"
    write(JOURNAL, picture)
    assert "something else" in kubik.error("note hello")
    assert "something else" in kubik.error("journal")
    assert JOURNAL.read_bytes() == picture
