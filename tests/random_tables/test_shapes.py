"""Each shape that people keep a table in. The expected rows are read off the fixtures by eye."""

import json

import pytest

from kubik.core.errors import KubikError
from kubik.random_tables.reading import read_tables
from kubik.random_tables.row_text import format_row


def tables(text, file="notes.md"):
    return read_tables(text, file).tables


def summary(text, file="notes.md"):
    return [(each.name, str(each.die), len(each.rows)) for each in tables(text, file)]


def row(table, total):
    return format_row(table, table.find_row(total))


def pipes(*rows):
    header, *body = rows
    rule = "|".join("---" for _ in header.split("|"))
    return "\n".join(f"| {line} |" for line in (header, rule, *body)) + "\n"


def test_tables_for_rolling_are_told_from_prices_steps_and_prose():
    text = (
        "# Inn\n\nIt has 3 rooms.\n\n## Prices\n\n"
        + pipes("Thing | Cost", "Ale | 2 gp", "Bed | 5 gp")
        + "\n## How to book\n\n1. Choose a room.\n2. Pay the keeper.\n3. Take the key.\n"
        + "\n## Guests\n\n"
        + pipes("d4 | Guest", "1 | A monk", "2-3 | A spy", "4 | **A ghost**")
        + "\n## Contents\n\n- [Prices](#prices)\n- [Guests](#guests)\n"
    )
    (guests,) = tables(text)
    assert (guests.name, str(guests.die)) == ("Guests", "d4")
    assert [row(guests, total) for total in (1, 2, 3, 4)] == ["A monk", "A spy", "A spy", "A ghost"]


def test_a_table_folded_into_pairs_of_columns_under_a_blank_header_is_one():
    text = "## Colours\n\n" + pipes(
        " | | | ", "d6 | Colour | d6 | Colour", "1 | Red | 4 | Grey", "2 | Tan | 5 | Jet"
    )
    (table,) = tables(text + "| 3 | Blue | 6 | Gold |\n")
    assert [row(table, total) for total in range(1, 7)] == [
        "Red",
        "Tan",
        "Blue",
        "Grey",
        "Jet",
        "Gold",
    ]


def test_a_table_may_lie_on_its_side():
    (table,) = tables("## Mood (2d6)\n\n" + pipes("2 | 3-6 | 7-9 | 10+", "Rage | Ice | Calm | Joy"))
    assert str(table.die) == "2d6"
    assert [row(table, total) for total in (2, 6, 7, 12)] == ["Rage", "Ice", "Calm", "Joy"]


def test_tables_stacked_under_repeated_headers_are_named_by_them():
    text = "## Стражник\n\n" + pipes(
        "к4 | Голос", "1-2 | Бас", "3-4 | Хрип", "**к6** | **Взятка**", "1-5 | Берёт", "6 | Нет"
    )
    assert summary(text) == [("Голос", "d4", 2), ("Взятка", "d6", 2)]


def test_captions_tell_the_tables_under_one_heading_apart():
    rows = pipes("1к100 | Эффект", "01–50 | Икота", "51–00 | Сон")
    text = f"## Яды\n\n**Слабый яд**\n\n{rows}\n**Сильный яд**\n\n{rows}"
    assert summary(text) == [("Слабый яд", "d100", 2), ("Сильный яд", "d100", 2)]
    assert row(tables(text)[1], 100) == "Сон"


def test_several_columns_are_labelled_and_details_and_counts_are_joined():
    (own,) = tables(pipes("d2 | Hair | Eyes", "1 | Red | Blue", "2 | Bald | One"))
    (told,) = tables(
        pipes("d2 | Foe | Number | Notes", "1 | wolves | 2d4 | thin", "2 | bear | 1 |")
    )
    assert row(own, 2) == "Hair: Bald; Eyes: One"
    assert [row(told, 1), row(told, 2)] == ["2d4 wolves — thin", "1 bear"]


@pytest.mark.parametrize(
    "marker", ["- {text}", "* {text}", "{n}. {text}", "1. {text}", "{n}) {text}"]
)
def test_a_list_under_a_heading_implies_its_die(marker):
    items = [
        marker.format(n=n, text=text) for n, text in enumerate(["Oak", "Elm", "Yew", "Ash"], 1)
    ]
    (table,) = tables("# Trees\n\n" + "\n".join(items) + "\n")
    assert (table.name, str(table.die), row(table, 3)) == ("Trees", "d4", "Yew")


@pytest.mark.parametrize("dash", ["-", "–", "—", " - ", "−"])
def test_plain_lines_have_ranges_with_any_dash_and_zeros(dash):
    text = f"d% Doors\n01{dash}09 Open\n10{dash}95 Shut\n96{dash}00 Painted on\n"
    (table,) = tables(text, "doors.txt")
    assert (table.name, str(table.die), table.warnings) == ("Doors", "d100", [])
    assert [row(table, total) for total in (9, 10, 100)] == ["Open", "Shut", "Painted on"]


def test_d66_has_only_the_totals_that_two_dice_spell():
    rows = [f"{tens}1-{tens}6 | Row {tens}" for tens in range(1, 7)]
    (table,) = tables(pipes("D66 | Omen", *rows))
    assert len(table.die.list_totals()) == 36 and table.warnings == []
    assert row(table, 46) == "Row 4"


def test_obsidian_has_front_matter_a_roller_in_the_header_and_a_block_id():
    text = "---\ntags: [a]\n---\n# Seeds\n\n" + pipes(
        "`dice: d100` | Effect", "01-99 | Weeds", "00 | A tower"
    )
    (table,) = tables(text + "^seed-table\n")
    assert (table.name, table.block_id, row(table, 100)) == ("Seeds", "seed-table", "A tower")
    assert len(table.rows) == 2


@pytest.mark.parametrize(("file", "sign"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")])
def test_a_spreadsheet_has_any_delimiter_and_quotes(file, sign):
    (table,) = tables(f'd4{sign}Smell\n1-3{sign}"Tar, smoke"\n4{sign}Roses\n', file)
    assert (str(table.die), row(table, 2), row(table, 4)) == ("d4", "Tar, smoke", "Roses")


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"text": "<p>A <b>bat</b></p>"}, "A bat"),
        ({"name": "Bat", "description": "<p>It squeaks.</p>"}, "Bat — It squeaks."),
        ({"name": "", "description": "[[/r 2d6]] bats"}, "2d6 bats"),
    ],
)
def test_foundry_has_old_and_new_results(result, text):
    export = {"name": "Cave", "formula": "1d6", "results": [{"range": [1, 6], **result}]}
    (table,) = tables(json.dumps(export), "fvtt.json")
    assert (table.name, str(table.die), row(table, 5)) == ("Cave", "d6", text)


def test_a_gap_an_overlap_and_a_die_too_large_are_warned_of_by_line():
    (table,) = tables("# Odd\n\n" + pipes("d10 | What", "1-2 | a", "4-5 | b", "5-8 | c"))
    warnings = [(each.line, each.message) for each in table.warnings]
    assert [line for line, _message in warnings] == [6, 7, 7]
    assert "No row has 3" in warnings[0][1] and "5 is in two rows" in warnings[1][1]
    assert "end at 8" in warnings[2][1] and row(table, 5) == "b"


def test_an_html_table_is_said_not_to_be_read():
    contents = read_tables("# A\n\n<table><tr><td>1</td></tr></table>\n", "a.md")
    assert contents.tables == []
    assert [(each.line, each.message) for each in contents.problems] == [
        (3, "HTML tables are not read.")
    ]


@pytest.mark.parametrize(
    ("file", "text", "line"),
    [("a.json", '{"formula": "1d6",\n"results": [}', 2), ("a.csv", 'd2,x\n1,a\n2,"b\n', 3)],
)
def test_a_broken_file_is_refused_with_its_line(file, text, line):
    with pytest.raises(KubikError) as refusal:
        tables(text, file)
    assert (refusal.value.file, refusal.value.line) == (file, line)


def test_namesakes_get_names_and_ids_of_their_own():
    rows = pipes("d2 | Result", "1 | a", "2 | b")
    found = tables(f"# Town\n\n## Day\n\n### Events\n\n{rows}\n## Night\n\n### Events\n\n{rows}")
    assert [each.name for each in found] == ["Day: Events", "Night: Events"]
    assert [each.id for each in found] == ["notes.md:day-events", "notes.md:night-events"]


@pytest.mark.parametrize("bounds", [[1.0, 6.0], ["1", "6"]])
def test_foundrys_range_may_be_spelt_by_another_program(bounds):
    export = {"name": "Cave", "formula": "1d6", "results": [{"range": bounds, "text": "Bats"}]}
    assert row(tables(json.dumps(export), "a.json")[0], 6) == "Bats"
    export["results"][0]["range"] = [6, None]
    with pytest.raises(KubikError, match="not two numbers"):
        tables(json.dumps(export), "a.json")
