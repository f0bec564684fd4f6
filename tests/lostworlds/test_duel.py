"""One against one: the worked fights, and rulings 1 to 8 of docs/rulings.md."""

import pytest

from tests.support import ROOT, SAMURAI, fighter, samurai_card, write


def duel(kubik, first, second, cards="samurai samurai"):
    return kubik.json(f"duel {cards} --moves '{first}' --moves '{second}'")


def blows(fight, me):
    return [
        (each["actions"][me]["page"], each["actions"][me]["damage"]) for each in fight["rounds"]
    ]


@pytest.mark.parametrize(
    ("first", "second", "pages", "answers", "a", "b"),
    [
        (
            "50,36",
            "58,20",
            [(41, 4), (7, 10)],
            [39, 15],
            {"xp": 12},
            {"body": -2, "status": "unconscious"},
        ),
        (
            "52,50,36",
            "52,56,20",
            [(61, 0), (53, 10), (7, 10)],
            [61, 39, 15],
            {"xp": 12},
            {"body": -8, "status": "dead"},
        ),
        ("56,2", "56,36", [(45, 0), (53, 6)], [45, 5], {}, {"legal": [8, 16, 18, 20, 40]}),
        ("56,24,24", "56,20,20", [(45, 0), (7, 0), (53, 4)], [45, 55, 55], {"on": 1}, {"body": 8}),
        (
            "56,30,16",
            "56,32,8",
            [(45, 0), (27, 0), (61, 0)],
            [45, 3, 57],
            {},
            {"legal": [52, 56, 62]},
        ),
        (
            "56,10,16,62",
            "56,32,16,62,escape",
            [(45, 0), (7, 8), (57, 0), (57, 0)],
            [45, 3, 57, 57],
            {"xp": 8},
            {"status": "escaped"},
        ),
    ],
)
def test_worked_fights(kubik, first, second, pages, answers, a, b):
    fight = duel(kubik, first, second)
    assert blows(fight, 0) == pages
    assert blows(fight, 1) == [(page, 0) for page in answers]
    for expected, got in zip((a, b), fight["fighters"], strict=True):
        assert expected.items() <= got.items()
    assert (fight["result"], fight["winners"]) == (
        ("win", ["Samurai"]) if "xp" in a else ("unfinished", [])
    )


def test_ruling_1_a_redirect_replaces_score_and_instructions(kubik):
    fight = duel(kubik, "56,10", "56,32")
    assert fight["rounds"][1]["actions"][0]["pages"] == [53, 7]
    assert fight["fighters"][1]["legal"] == [8, 16, 18, 20]


@pytest.mark.parametrize(("height", "bash"), [(4, 11), (6, 13), (1, 8)])
def test_ruling_2_height_counts_for_orange_and_red_only_and_raises_add(kubik, height, bash):
    samurai_card("Tall", f"height = {height}\n[raised]\n36 = 1")
    assert blows(duel(kubik, "50,36", "58,20", "tall samurai"), 0) == [(41, 4), (7, bash)]


def test_ruling_2_no_score_means_no_damage_and_damage_is_never_negative(kubik):
    assert blows(duel(kubik, "58", "50"), 0) == [(39, 0)]
    assert blows(duel(kubik, "56", "56"), 0) == [(45, 0)]


def test_ruling_3_a_bonus_goes_to_the_one_told_for_one_round(kubik):
    # 52 against 52 tells both page 61: +2 on 50, 58 and 64, not on 54, and not a round later.
    assert blows(duel(kubik, "52,58", "52,56"), 0)[1] == (47, 3 + 2)
    assert blows(duel(kubik, "52,54", "52,62"), 0)[1] == (35, 4 - 1)
    assert blows(duel(kubik, "52,62,58", "52,62,56"), 0)[2] == (47, 3)


CLOSE = {2, 8, 10, 12, 14, 16, 18, 20, 22, 24, 28, 30, 32, 34, 36, 40}
FAR = set(range(50, 65, 2))
ALLOWED = {
    (1, 23, 27, 33, 45, 49, 55): CLOSE,
    (3, 5): CLOSE - {32, 14, 22},
    (7, 41): {8, 16, 18, 20},
    (9, 13, 17, 19, 53, 59): {8, 16, 18, 20, 40},
    (11, 29, 63): CLOSE - {36, 24, 28},
    (15,): CLOSE - {2, 14, 34, 30},
    (21,): {8, 16, 40, 28},
    (25,): CLOSE - {32, 14, 22, 8, 16, 40},
    (31,): CLOSE - {36, 24, 28, 10, 32, 12, 22},
    (35, 47): {52, 56, 62},
    (37,): CLOSE - {2, 14, 30},
    (39,): CLOSE - {8, 16, 18, 20, 40},
    (43,): CLOSE - {8, 16, 40},
    (51,): {52, 56, 62, 58, 64},
    (57, 61): FAR,
}


def test_ruling_4_what_each_page_allows():
    expected = {page: allowed for pages, allowed in ALLOWED.items() for page in pages}
    samurai = fighter("A", 0)
    assert {page: set(samurai.legal_maneuvers([page], ())) for page in SAMURAI.pictures} == expected


def test_ruling_5_disarmed_until_the_weapon_is_retrieved(kubik):
    assert duel(kubik, "56,30", "56,32")["fighters"][1]["legal"] == [8, 16, 18, 20, 34, 46]
    retrieved = duel(kubik, "56,30,20", "56,32,46")["fighters"][1]
    assert set(retrieved["legal"]) == CLOSE - {8, 16, 40}
    assert "disarmed" in kubik.error("duel samurai samurai --moves 56,30,20 --moves 56,32,40")
    assert "in hand" in kubik.error("duel samurai samurai --moves 56,46 --moves 56,32")


def test_ruling_6_a_split_helm_gives_2_more_on_page_7_and_needs_a_score(kubik):
    assert blows(duel(kubik, "56,24,36", "56,20,20"), 0)[2] == (7, 6 + 4 + 2)
    missed = duel(kubik, "56,24", "56,8")
    assert blows(missed, 1)[1][0] == 55
    assert (missed["fighters"][0]["on"], missed["fighters"][1]["helm"]) == (0, True)


def test_ruling_7_falling_together_is_a_draw_without_experience(kubik):
    fight = duel(
        kubik, "56,28,8,16,56,28,8,16,56,28,8,16,56,28", "56,28,8,16,56,28,8,16,56,28,8,16,56,28"
    )
    assert (fight["result"], fight["winners"]) == ("draw", [])
    assert [(f["body"], f["status"], f["xp"], f["legal"]) for f in fight["fighters"]] == [
        (0, "unconscious", 0, [])
    ] * 2


@pytest.mark.parametrize(("raises", "status"), [(2, "unconscious"), (3, "dead")])
def test_ruling_7_death_is_at_minus_5(kubik, raises, status):
    samurai_card("Kenji", f"[raised]\n36 = {raises}")
    assert duel(kubik, "50,36", "58,20", "kenji samurai")["fighters"][1]["status"] == status


def test_ruling_8_escape(kubik):
    assert duel(kubik, "62,escape", "62,escape")["result"] == "draw"
    assert duel(kubik, "62,escape", "62")["winners"] == ["Samurai 2"]
    # 20 against 10 shows the opponent turned around, on page 21.
    assert duel(kubik, "56,20,16,escape", "56,10,16")["fighters"][0]["status"] == "escaped"
    for first, second in (("escape", "62"), ("56,16,escape", "56,16"), ("52,escape", "52")):
        assert "Escape is not open" in kubik.error(
            f"duel samurai samurai --moves {first} --moves {second}"
        )


def test_the_round_limit_is_a_draw(kubik):
    fight = kubik.json("duel samurai samurai --moves 62,62,62 --moves 62,62,62 --max-rounds 3")
    assert (fight["result"], fight["reason"], len(fight["rounds"])) == ("draw", "limit", 3)


def test_maneuvers_by_name_in_either_language(kubik):
    named = duel(
        kubik, "Block and close,SIDE SWING: head", "блокировать и сблизиться,выпад в голову"
    )
    assert named == duel(kubik, "56,10", "56,32")
    assert duel(kubik, "dodge", "уклониться") == duel(kubik, "52", "52")


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("50,20", ["Round 2", "page 39", "no green or yellow", "Legal moves: 2, 10, 12"]),
        ("36", ["Round 1", "page 57", "extended range", "50, 52"]),
        ("50,50", ["close range"]),
        ("50,head", ["fits several", "10 side swing: head", "32 thrust: head"]),
        ("chrage", ["no maneuver", "“charge”"]),
        ("4", ["no maneuver"]),
    ],
)
def test_a_wrong_move_is_explained(kubik, moves, words):
    message = kubik.error(f"duel samurai samurai --moves {moves} --moves 58,20")
    assert all(word in message for word in words)


def test_a_round_tells_moves_pictures_arithmetic_bars_and_restrictions(kubik):
    told = kubik("duel --script first-duel")
    for words in (
        "50 charge",
        "knocked down",
        "damage 10: score 6 + modifier 4",
        "█░░░░ 8/12",
        "next: only jumps",
    ):
        assert words in told


@pytest.mark.parametrize(
    ("cards", "on"), [("samurai samurai", 1), ("samurai knave", 0), ("knave samurai", 0)]
)
def test_a_split_helm_earns_on_only_between_fighters_of_honour(kubik, cards, on):
    booklet = (ROOT / "tables/lost-worlds/samurai.toml").read_text("utf-8")
    write("house-rules/lost-worlds/knave.toml", booklet.replace("honour = true", "honour = false"))
    kubik("hero new Knave --booklet knave")
    striker, victim = duel(kubik, "56,24", "56,20", cards)["fighters"]
    assert (striker["on"], victim["helm"]) == (on, False)


def test_an_empty_list_of_moves_is_not_the_computers_to_play(kubik):
    for line in ("duel samurai samurai --moves 50 --moves '' --record one", "duel --script one"):
        fight = kubik.json(line)
        assert (fight["result"], fight["rounds"]) == ("unfinished", [])
    assert len(kubik.json("duel --script one --moves '' --moves 58")["rounds"]) == 1
    assert kubik.json("duel samurai samurai --moves 50 --moves -")["rounds"]


@pytest.mark.parametrize(
    ("mine", "theirs", "said"),
    [
        (
            "56,30",
            "56,32",
            "disarmed: only “special: kick”, yellow, green or brown maneuvers; "
            "no “special: wild swing”",
        ),
        ("56,30,8", "56,32,46", "Samurai 2 — the weapon is back in hand"),
        ("56,24", "56,20", "+2 on page 7 for the rest of the fight"),
        ("56,40", "56,18", "only yellow maneuvers or “side swing: spin”"),
    ],
)
def test_a_picture_says_all_that_it_does(kubik, mine, theirs, said):
    assert said in " ".join(kubik(f"duel samurai samurai --moves {mine} --moves {theirs}").split())


def test_the_names_on_the_back_of_the_sheet_are_moves(kubik):
    for name, page in (("Блоки Взмах", 12), ("Блоки Выпад", 22), ("СпецПинок", 34)):
        moves = f"Разбег с Дальней Дистанции,{name}"
        fight = kubik.json(["duel", "samurai", "samurai", "--moves", moves, "--moves", "56,8"])
        assert [each["actions"][0]["maneuver"] for each in fight["rounds"]] == [50, page]


def test_blank_rows_have_russian_names(kubik):
    kubik("hero copy samurai Кэндзи")
    said = kubik("--lang ru advance кэндзи --xp 12 --raise пустой-синий-2")
    said += kubik("--lang ru advance кэндзи") + kubik("--lang ru hero show кэндзи")
    assert ("blank" in said, said.count("пустой-синий-3")) == (False, 2)
    assert kubik.json("hero show кэндзи")["card"]["raised"] == {"blank-blue-2": 1}
