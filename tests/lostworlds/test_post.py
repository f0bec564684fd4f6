"""Play by post between two game files, `a` and `b`."""

import re
import shutil
import textwrap
from pathlib import Path

import pytest

from kubik.lostworlds.post import Pledge
from kubik.storage.letters import letter_in, message_of
from tests.support import read, samurai_card, snapshot, write


class Friend:
    def __init__(self, kubik, game, card, flags=""):
        self.kubik, self.game, self.flags = kubik, game, flags
        self.run("new", card)

    def line(self, *words):
        return [*self.flags.split(), "post", *map(str, words), "--game", self.game]

    def run(self, *words):
        return self.kubik.json(self.line(*words))

    def move(self, maneuver):
        return self.run("move", maneuver)["message"]

    def read(self, message):
        return self.run("read", message)

    def refuses(self, message):
        before = snapshot()
        said = " ".join(self.kubik.error(self.line("read", message)).split())
        assert snapshot() == before
        return said


@pytest.fixture
def friends(kubik):
    samurai_card("Kenji"), samurai_card("Goro", "height = 5\nxp = 3\n[raised]\n58 = 1")
    return Friend(kubik, "a", "kenji"), Friend(kubik, "b", "goro")


def play_round(sealer, answerer, own, theirs):
    """What each sees on reading. The one who answers learns of a round with the next message."""
    opened = answerer.read(sealer.move(own))
    return sealer.read(answerer.move(theirs)), opened


def test_a_whole_game_is_the_duel_of_the_same_moves_and_counts_for_both(kubik, friends):
    a, b = friends
    assert a.run("show")["fighters"][0]["legal"] == [50, 52, 54, 56, 58, 60, 62, 64]
    first, blind = play_round(a, b, "charge", "swing low")
    assert (len(first["rounds"]), first["message"], blind["rounds"]) == (1, None, [])
    assert (a.run("show")["awaited"], b.run("show")["awaited"]) == ("you", "friend")
    last, behind = play_round(a, b, 36, 20)
    assert (last["result"], len(behind["rounds"])) == ("win", 1)
    assert a.run("show")["message"] == last["message"]
    theirs = b.read(last["message"])
    for seen, line in ((last, "kenji goro --moves 50,36 --moves 58,20"),
                       (theirs, "goro kenji --moves 58,20 --moves 50,36")):  # fmt: skip
        duel = kubik.json(f"duel {line}")
        assert {key: seen[key] for key in duel} == duel | {"record": seen["record"]}
    assert kubik.json("duel --script b")["winners"] == ["Kenji"]
    kubik("advance kenji --fight a"), kubik("advance goro --fight b")
    assert (read("kenji.toml")["xp"], read("goro.toml")["xp"]) == (12, 3)
    assert "over" in kubik.error(a.line("move", 36))


@pytest.mark.parametrize("both_arrive", [True, False])
def test_first_messages_that_cross_make_one_game(friends, both_arrive):
    low, high = sorted(friends, key=lambda each: read(f"{each.game}.toml")["id"])
    sealed, crossing = low.move(56), high.move(56)
    if both_arrive:
        assert low.read(crossing)["message"] is None
    answer = high.read(sealed)["message"]
    if both_arrive:
        letter = letter_in(answer)
        changed = letter._replace(answer=letter.answer._replace(move=50))
        assert "not the one that was sealed" in low.refuses(message_of(changed))
    assert len(low.read(answer)["rounds"]) == 1
    assert "read already" in low.refuses(crossing)
    assert len(play_round(low, high, 8, 8)[0]["rounds"]) == 2
    assert read("a.toml")["id"] == read("b.toml")["id"]


def test_a_sealed_move_cannot_be_seen_guessed_or_changed(friends):
    a, b = friends
    shutil.copy("a.toml", "unmoved.toml")
    sealed = a.move(50)
    letter = letter_in(sealed)
    assert (letter.answer, letter.opened) == (None, None)
    assert letter.seal not in {Pledge(page).seal(letter.game, 1) for page in range(65)}
    b.read(sealed)
    a.read(b.move(54))
    honest = a.move(8)
    letter = letter_in(honest)
    assert len(bytes.fromhex(letter.opened.salt)) == 16
    cheat = letter._replace(opened=letter.opened._replace(move=52))
    assert "not the one that was sealed" in b.refuses(message_of(cheat))
    assert "no next move" in b.refuses(message_of(letter._replace(seal="")))
    assert b.read(honest)["rounds"][0]["actions"][1]["maneuver"] == 50


def test_an_answer_cannot_be_changed_repeated_or_illegal(kubik, friends):
    a, b = friends
    first = a.move(56)
    b.read(first)
    answer = b.move(56)
    assert "have made your move" in kubik.error(b.line("move", 50))
    letter = letter_in(answer)
    for move in (36, 999, "escape"):
        assert "not legal" in a.refuses(message_of(letter._replace(answer=Pledge(move))))
    assert "out of turn" in a.refuses(message_of(letter._replace(round=2)))
    a.read(answer)
    assert "read already" in a.refuses(answer)
    assert "read already" in a.refuses(message_of(letter._replace(answer=Pledge(50))))
    assert "read already" in b.refuses(first)
    assert "your own" in a.refuses(first) and "your own" in b.refuses(answer)
    assert "out of turn" in a.refuses(message_of(letter._replace(round=2, greeting=None)))


def test_a_message_from_another_game_is_refused(kubik, friends):
    a, b = friends
    c, d = Friend(kubik, "c", "fencer"), Friend(kubik, "d", "fencer")
    play_round(a, b, 56, 56)
    stray = c.move(56)
    d.read(stray)
    assert "another game" in b.refuses(stray)
    assert "another game" in a.refuses(d.move(56))


def test_a_message_survives_a_messenger_but_not_a_changed_letter(friends):
    a, b = friends
    message = a.move(50)
    for at in (6, 7, 40, len(message) - 1):
        other = "a" if message[at] != "a" else "b"
        assert "damaged" in b.refuses(message[:at] + other + message[at + 1 :])
    assert "damaged" in b.refuses(message[:-9])
    assert "not a message" in b.refuses("hello")
    wrapped = textwrap.fill(message.capitalize(), 37, initial_indent="> ", subsequent_indent="> ")
    assert len(b.read(f"Kenji, 12:30:\r\n«{wrapped}» \u200b")["fighters"]) == 2


def test_a_booklet_that_differs_is_refused_and_other_words_are_not(kubik):
    write("stronger/lost-worlds/samurai.toml", "[sheet.36]\nmodifier = 5")
    write("reworded/lost-worlds/samurai.toml", '[sheet.36]\nname = "wallop"')
    write("reworded/lost-worlds/ronin.toml", 'base = "samurai"')
    b = Friend(kubik, "b", "fencer")
    assert "differs" in b.refuses(Friend(kubik, "a", "samurai", "--rules stronger").move(50))
    assert "ronin" in b.refuses(Friend(kubik, "c", "ronin", "--rules reworded").move(50))
    b.read(Friend(kubik, "d", "samurai", "--rules reworded").move(50))
    assert "differs" in kubik.error("--rules stronger post move 50 --game b")


def test_a_forged_card_is_refused_or_kept_as_plain_numbers(friends):
    a, b = friends
    letter = letter_in(a.move(50))

    def with_card(**keys):
        greeting = letter.greeting._replace(card=letter.greeting.card | keys)
        return message_of(letter._replace(greeting=greeting))

    assert "friend's card" in b.refuses(with_card(height=-1))
    b.read(with_card(name="Goro", note=None))
    assert [each["name"] for each in read("b.toml")["fighters"]] == ["Goro", "Goro 2"]


def test_an_escape_ends_the_game_for_both(friends):
    a, b = friends
    play_round(a, b, 62, 62)
    end, _behind = play_round(a, b, 50, "удрать")
    assert (end["reason"], end["winners"], len(end["rounds"])) == ("escape", ["Kenji"], 1)
    assert b.read(end["message"])["fighters"][0]["status"] == "escaped"
    assert "read already" in b.refuses(end["message"])


def test_only_a_card_of_ones_own_is_offered_the_experience(kubik):
    samurai_card("Kenji")
    kenji, stock = Friend(kubik, "a", "kenji"), Friend(kubik, "b", "samurai")
    play_round(kenji, stock, 50, 58), play_round(kenji, stock, 36, 20)
    stock.read(kenji.run("show")["message"])
    assert "To count it: kubik advance kenji" in kubik("post show --game a")
    assert "Victory" in (shown := kubik("post show --game b")) and "To count" not in shown


def test_a_game_is_never_overwritten_unasked_and_only_lost_worlds_is_played(kubik):
    assert "post new" in kubik.error("post show")
    assert "Lost Worlds" in kubik.error("post new ragna")
    kubik("post new samurai"), kubik("post move 50")
    assert "exists" in kubik.error("post new samurai")
    assert "Your last message" in kubik("post")
    assert [path.name for path in Path().glob("*.toml")] == ["post.toml"]


@pytest.mark.parametrize("lost", ["salt = .*", r"\[post.waiting\]\n.*\n.*"])
def test_a_damaged_file_is_reported_to_its_owner_and_not_as_the_friends_forgery(
    kubik, friends, lost
):
    friends[0].move(50)
    write("a.toml", re.sub(lost, "", Path("a.toml").read_text("utf-8")))
    assert "does not agree" in kubik.error("post show --game a")
