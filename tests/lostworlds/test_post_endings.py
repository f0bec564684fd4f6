"""Play by post: resigning, a rematch, asking, and pasting a message."""

import textwrap
from pathlib import Path

import pytest

from tests.lostworlds.test_post import Friend, play_round
from tests.support import Screen, read, samurai_card


@pytest.fixture
def friends(kubik):
    samurai_card("Kenji"), samurai_card("Goro")
    return Friend(kubik, "a", "kenji"), Friend(kubik, "b", "goro")


def sum_up(game):
    """All that both players must agree on."""
    fates = {each["name"]: (each["status"], each["body"], each["xp"]) for each in game["fighters"]}
    return game["winners"], game["reason"], len(game["rounds"]), fates


@pytest.mark.parametrize("quitter", [0, 1])
@pytest.mark.parametrize("steps", range(2, 11))
def test_whoever_resigns_at_whatever_step_both_games_agree(kubik, friends, quitter, steps):
    """The steps are the moves and readings of three rounds. In the first, Goro loses 4."""
    a, b = friends
    letter = None
    exchange = []
    for own, theirs in ((50, 58), (34, 8), (16, 16)):
        exchange += [(a, own), (b, None), (b, theirs), (a, None)]
    for friend, move in exchange[:steps]:
        letter = friend.move(move) if move else friend.read(letter)["message"]
    resigner, other = friends[quitter], friends[1 - quitter]
    if quitter == 0 and steps < 4:
        assert "has not written yet" in kubik.error(resigner.line("resign"))
        return
    given_up = resigner.run("resign")
    taken = other.read(given_up["message"])
    assert sum_up(taken) == sum_up(given_up)
    assert (taken["winners"], taken["reason"]) == ([["Goro"], ["Kenji"]][quitter], "resignation")
    for friend in friends:
        assert sum_up(kubik.json(f"duel --script {friend.game}")) == sum_up(taken)
    assert "over" in other.refuses(given_up["message"])
    assert "your own" in resigner.refuses(given_up["message"])


def test_a_resignation_earns_the_winner_the_damage_dealt(kubik, friends):
    a, b = friends
    play_round(a, b, 50, 58)
    b.read(a.move(34))
    a.read(b.run("move", "сдаюсь")["message"])
    kubik("advance kenji --fight a")
    assert read("kenji.toml")["xp"] == 4


def test_a_resignation_does_not_undo_a_blow_that_has_ended_the_fight(friends):
    a, b = friends
    play_round(a, b, 50, 58)
    last, _behind = play_round(a, b, 36, 20)
    assert "over" in a.refuses(b.run("resign")["message"])
    assert sum_up(b.read(last["message"])) == sum_up(last)


def test_a_rematch_keeps_the_record_and_refuses_the_old_messages(kubik, friends):
    a, b = friends
    first = a.move(50)
    b.read(first), a.read(b.move(58))
    assert "not over" in kubik.error(a.line("rematch"))
    last, _behind = play_round(a, b, 36, 20)
    b.read(last["message"])
    old = Path("a.toml").read_bytes()
    kubik("advance kenji --fight a --raise 50")
    again = a.run("rematch")
    assert (Path(again["kept"]).read_bytes(), again["rounds"]) == (old, [])
    opening = a.move(50)
    assert "post rematch" in b.refuses(opening)
    b.run("rematch")
    assert "earlier game" in b.refuses(first)
    b.read(f"{first}\n{opening}")
    assert a.read(b.move(58))["rounds"][0]["actions"][0]["damage"] == 4 + 1
    kubik("undo"), kubik("undo")
    assert [each["result"] for each in kubik.json("fights")["fights"]].count("win") == 2


def test_questions_are_answered_and_change_nothing(kubik, friends):
    a, b = friends
    play_round(a, b, 50, 58)
    before = Path("a.toml").read_bytes()
    for words in (["?"], ["help"], ["move", "?"]):
        assert "in secret" in kubik(a.line(*words))
    assert "dazed" in kubik(a.line("move", "?", "36"))
    assert "Goro — Samurai with Katana" in kubik(a.line("?", "goro"))
    assert "That is a hit for 4" in " ".join(a.run("why")["text"].split())
    assert Path("a.toml").read_bytes() == before


def test_with_no_message_it_is_read_from_a_pipe_or_missed(kubik, friends):
    a, b = friends
    assert "MESSAGE is missing" in kubik.error(b.line("read"), 2)
    assert "Kenji" in kubik.run(b.line("read"), a.move(50)).stdout


@pytest.mark.slow
@pytest.mark.parametrize("is_bracketed", [True, False])
def test_a_terminal_asks_for_the_message_and_for_the_move(friends, is_bracketed):
    a, b = friends
    wrapped = "\r".join(textwrap.wrap(a.move(50), 70))
    screen = Screen("post read --game b")
    screen.answer("Paste your friend's message:", "?")
    assert "in secret" in screen.visible()
    screen.child.send(f"\x1b[200~{wrapped}\x1b[201~" if is_bracketed else f"{wrapped}\r")
    assert screen.finish()[1] == 0
    screen = Screen("post move --game b")
    screen.answer("your move", "? 58")
    assert "if Kenji plays" in screen.visible()
    screen.answer("your move", "swing low"), screen.finish()
    assert a.read(b.run("show")["message"])["fighters"][1]["body"] == 8
