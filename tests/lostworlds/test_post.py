"""Play by post between two game files, `a` and `b`."""

import re
import shutil
import textwrap
from pathlib import Path

import pytest

from kubik.lostworlds.post import Pledge
from kubik.storage.files.letters import find_letters, spell_letter
from tests.support import WINDOWS, read, samurai_card, snapshot, write


def letter_in(message):
    (letter,) = find_letters(message).letters
    return letter


class Friend:
    def __init__(self, kubik, game, card, flags=""):
        self.kubik = kubik
        self.game = game
        self.flags = flags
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
    samurai_card("Kenji")
    samurai_card("Goro", "height = 5\nxp = 3\n[raised]\n58 = 1")
    return Friend(kubik, "a", "kenji"), Friend(kubik, "b", "goro")


def play_round(sealer, answerer, own, theirs):
    """What each sees on reading. The one who answers learns of a round with the next message."""
    opened = answerer.read(sealer.move(own))
    return sealer.read(answerer.move(theirs)), opened


@pytest.mark.slow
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
    views = [
        (last, "kenji goro --moves 50,36 --moves 58,20"),
        (theirs, "goro kenji --moves 58,20 --moves 50,36"),
    ]
    for seen, line in views:
        duel = kubik.json(f"duel {line}")
        assert {key: seen[key] for key in duel} == duel | {"record": seen["record"]}
    assert kubik.json("duel --script b")["winners"] == ["Kenji"]
    kubik("advance kenji --fight a")
    kubik("advance goro --fight b")
    assert (read("kenji.toml")["xp"], read("goro.toml")["xp"]) == (12, 3)
    assert "over" in kubik.error(a.line("move", 36))


@pytest.mark.slow
@pytest.mark.parametrize("both_arrive", [True, False])
def test_first_messages_that_cross_make_one_game(friends, both_arrive):
    low, high = sorted(friends, key=lambda each: read(f"{each.game}.toml")["id"])
    sealed = low.move(56)
    crossing = high.move(56)
    if both_arrive:
        assert low.read(crossing)["message"] is None
    answer = high.read(sealed)["message"]
    if both_arrive:
        letter = letter_in(answer)
        changed = letter._replace(answer=letter.answer._replace(move=50))
        assert "not the one that was sealed" in low.refuses(spell_letter(changed))
    assert len(low.read(answer)["rounds"]) == 1
    assert "read already" in low.refuses(crossing)
    assert len(play_round(low, high, 8, 8)[0]["rounds"]) == 2
    assert read("a.toml")["id"] == read("b.toml")["id"]


@pytest.mark.slow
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
    assert "not the one that was sealed" in b.refuses(spell_letter(cheat))
    assert "no next move" in b.refuses(spell_letter(letter._replace(seal="")))
    assert b.read(honest)["rounds"][0]["actions"][1]["maneuver"] == 50


def test_an_answer_cannot_be_changed_repeated_or_illegal(kubik, friends):
    a, b = friends
    first = a.move(56)
    b.read(first)
    answer = b.move(56)
    assert "have made your move" in kubik.error(b.line("move", 50))
    letter = letter_in(answer)
    for move in (36, 999, "escape"):
        assert "not legal" in a.refuses(spell_letter(letter._replace(answer=Pledge(move))))
    assert "earlier message is missing" in a.refuses(spell_letter(letter._replace(round=2)))
    a.read(answer)
    assert "read already" in a.refuses(answer)
    assert "read already" in a.refuses(spell_letter(letter._replace(answer=Pledge(50))))
    assert "read already" in b.refuses(first)
    assert "your own" in a.refuses(first) and "your own" in b.refuses(answer)
    assert "out of turn" in a.refuses(spell_letter(letter._replace(round=2, greeting=None)))


@pytest.mark.slow
def test_a_message_from_another_game_is_refused(kubik, friends):
    a, b = friends
    c = Friend(kubik, "c", "fencer")
    d = Friend(kubik, "d", "fencer")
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
        return spell_letter(letter._replace(greeting=greeting))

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
    kenji = Friend(kubik, "a", "kenji")
    stock = Friend(kubik, "b", "samurai")
    play_round(kenji, stock, 50, 58)
    play_round(kenji, stock, 36, 20)
    stock.read(kenji.run("show")["message"])
    assert "To count it: kubik advance kenji" in kubik("post show --game a")
    shown = kubik("post show --game b")
    assert "Victory" in shown and "To count" not in shown


def test_a_game_is_never_overwritten_unasked_and_only_lost_worlds_is_played(kubik):
    assert "post new" in kubik.error("post show")
    assert "Lost Worlds" in kubik.error("post new ragna")
    kubik("post new samurai")
    kubik("post move 50")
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


def comment_every_line(text):
    """Returns the text with a comment above and beside each line, and those comments."""
    lines = []
    comments = []
    for number, line in enumerate(text.splitlines()):
        above = f"# над строкой {number}."
        beside = f"# рядом со строкой {number}."
        lines += [above, f"{line} {beside}"]
        comments += [above, beside]
    return "\n".join(lines) + "\n", comments


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("rounds_before", [0, 1])
def test_comments_encoding_and_line_ends_last_a_whole_game(friends, encoding, rounds_before):
    a, b = friends
    rounds = [(50, 58), (36, 20)]
    comments = {}
    for own, theirs in rounds[:rounds_before]:
        play_round(a, b, own, theirs)
    for file in ("a.toml", "b.toml"):
        text, comments[file] = comment_every_line(Path(file).read_text("utf-8"))
        write(file, text.replace("\n", "\r\n").encode(encoding))
    for own, theirs in rounds[rounds_before:]:
        last, _behind = play_round(a, b, own, theirs)
    assert b.read(last["message"])["winners"] == ["Kenji"]
    for file in ("a.toml", "b.toml"):
        raw = Path(file).read_bytes()
        text = raw.decode(encoding)
        assert text.encode(encoding) == raw
        assert text.count("\n") == text.count("\r\n")
        assert re.findall("# (?:над|рядом) .*?[.]", text) == comments[file]


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        "{} your move",
        "{}abc234",
        "{}\n-- \nAnna, 12:30",
        "--- Forwarded message ---\n{}\nSent from my phone",
        "Привет! Вот мой ход: {} Теперь твой.",
        "kubik 1.0 gave me this, kubik1 and all: {} (for kubik post read)",
        pytest.param("much talk " * 5000 + "{}" + " and more" * 5000, id="long"),
        "{0}\n> {0}",
    ],
)
@pytest.mark.parametrize("card", ["kenji", "goro", "samurai"])
def test_a_message_is_found_among_other_words(kubik, friends, text, card):
    message = Friend(kubik, "c", card).move(50)
    wrapped = textwrap.fill(message, 41, subsequent_indent="> ")
    assert find_letters(text.format(wrapped)).letters == [letter_in(message)]
    assert len(friends[1].read(text.format(message))["fighters"]) == 2


@pytest.mark.parametrize("language", ["en", "ru"])
def test_all_that_kubik_printed_can_be_pasted(kubik, friends, monkeypatch, language):
    monkeypatch.setenv("KUBIK_LANG", language)
    a, b = friends
    b.read(kubik(a.line("move", 50)))
    piped = kubik.run(a.line("read", "-"), kubik(b.line("move", 58)))
    assert piped.exit_code == 0 and read("a.toml")["outcome"]["rounds"] == 1


def test_a_message_that_is_cut_short_is_damaged_whatever_follows(friends):
    a, b = friends
    message = a.move(50)
    for length in range(6, len(message) - 1, 29):
        assert "damaged" in b.refuses(f"{message[:length]} your move")
    assert "damaged" in b.refuses("kubik1aaaa" * 20_000)
    assert "not a message" in b.refuses("Your move: kubik post move MANEUVER")


@pytest.mark.slow
@pytest.mark.parametrize("newest_first", [False, True])
def test_a_game_is_played_by_pasting_the_whole_chat(kubik, friends, newest_first):
    a, b = friends
    chat = []

    def post(message):
        chat.insert(0 if newest_first else len(chat), f"[12:30] Somebody: {message} ok?")
        return "\n".join(chat)

    b.read(post(a.move(50)))
    post(Friend(kubik, "c", "fencer").move(56))
    a.read(post(b.move(58)))
    assert "read already" in a.refuses("\n".join(chat))
    third = a.move(36)
    assert "damaged" in b.refuses("\n".join([*chat, third[:-20]]))
    b.read(post(third))
    last = a.read(post(b.move(20)))
    assert b.read(post(last["message"]))["winners"] == ["Kenji"]


def test_of_two_messages_that_could_come_next_neither_is_guessed(kubik, friends):
    a, b = friends
    assert "several" in b.refuses(a.move(50) + " " + Friend(kubik, "c", "fencer").move(56))


WAYS_BACK = {
    "undo": ["undo"],
    "undo --force": ["undo --force"],
    "hero undo": ["hero undo {game}.toml"],
    "redo and undo": ["undo", "redo", "undo"],
    "past redo": ["undo", "hero copy samurai Other"],
}


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS_BACK)
@pytest.mark.parametrize("rounds_before", [0, 1])
@pytest.mark.parametrize("part", ["seals", "answers"])
def test_a_move_that_was_taken_back_is_only_made_again_as_it_was(
    kubik, friends, way, rounds_before, part
):
    a, b = friends
    move = 56
    other = 50
    if rounds_before:
        play_round(a, b, 56, 56)
        move = 8
        other = 36
    player = a if part == "seals" else b
    if player is b:
        b.read(a.move(move))
    sent = player.move(move)
    if way == "undo --force":
        file = Path(f"{player.game}.toml")
        write(file, file.read_bytes() + b"# sent\n")
    for line in WAYS_BACK[way]:
        kubik(line.format(game=player.game))
    before = snapshot()
    refusal = " ".join(kubik.error(player.line("move", other)).split())
    assert f"kubik post move {move}" in refusal and "--force" in refusal
    assert snapshot() == before
    assert player.move(move) == sent


def test_a_seal_outlives_the_undoing_of_several_rounds(kubik, friends):
    a, b = friends
    first = a.move(56)
    b.read(first)
    answer = b.move(56)
    a.read(answer)
    third = a.move(8)
    for _command in range(3):
        kubik("hero undo a.toml")
    assert "taken back" in a.refuses(answer)
    assert a.move(56) == first
    a.read(answer)
    assert a.move(8) == third
    assert len(b.read(third)["rounds"]) == 1


def test_force_replaces_a_move_and_then_that_one_is_guarded(kubik, friends):
    a, _b = friends
    first = a.move(56)
    salt = read("a.toml")["post"]["waiting"]["salt"]
    kubik("undo")
    second = a.run("move", 50, "--force")["message"]
    assert read("a.toml")["post"]["waiting"]["salt"] != salt
    kubik("undo")
    assert "round 1, 50," in kubik.error(a.line("move", 56))
    assert a.move(50) == second
    kubik("undo")
    assert a.run("move", 56, "--force")["message"] == first
    kubik("undo")
    assert "round 1, 56," in kubik.error(a.line("move", 50))


def test_a_seal_outlives_a_copy_of_the_file_put_back(friends):
    a, _b = friends
    unmoved = Path("a.toml").read_bytes()
    sent = a.move(56)
    write("a.toml", unmoved)
    assert a.move(56) == sent


def test_a_seal_that_an_earlier_release_did_not_log_is_kept_too(kubik, friends):
    a, b = friends
    first = a.move(56)
    b.read(first)
    answer = b.move(56)
    a.read(answer)
    third = a.move(8)
    Path(".kubik/a.toml.undo/sent.log").unlink()
    for _command in range(3):
        kubik("hero undo a.toml")
    assert a.move(56) == first
    a.read(answer)
    assert a.move(8) == third


def test_a_first_message_that_was_taken_back_still_crosses_the_friends(kubik, friends):
    a, b = friends
    theirs = b.move(56)
    own = a.move(56)
    kubik("undo")
    assert "taken back" in a.refuses(theirs)
    assert a.move(56) == own


def test_a_card_that_was_sent_is_not_silently_changed(kubik, friends):
    a, b = friends
    first = a.move(56)
    b.read(first)
    b.move(56)
    kubik("undo")
    kubik("undo")
    b.run("new", "fencer", "--force")
    b.read(first)
    assert "another card" in " ".join(kubik.error(b.line("move", 56)).split())


def test_a_game_that_was_taken_back_whole_is_not_silently_begun_anew(kubik):
    kubik("post new samurai")
    kubik("undo")
    kubik("post new samurai")
    sent = kubik.json("post move 56")["message"]
    kubik("undo")
    kubik("undo")
    assert "kubik redo" in kubik.error("post new samurai")
    kubik("post new samurai --force")
    assert kubik.json("post move 50")["message"] != sent


@pytest.mark.skipif(WINDOWS, reason="Windows has no such permissions")
def test_the_log_of_moves_is_as_private_as_the_game(friends):
    Path("a.toml").chmod(0o600)
    friends[0].move(56)
    assert Path(".kubik/a.toml.undo/sent.log").stat().st_mode & 0o777 == 0o600


@pytest.mark.slow
def test_a_message_read_too_early_says_that_one_is_missing(kubik, friends):
    """Every later message of the friend's, at every point of the game, on both sides."""
    a, b = friends
    states = {a: [Path("a.toml").read_bytes()], b: [Path("b.toml").read_bytes()]}
    inbox = {a: [], b: []}
    for move in (56, 8, 8):
        for writer, reader in ((a, b), (b, a)):
            inbox[reader].append(writer.move(move))
            states[writer].append(Path(f"{writer.game}.toml").read_bytes())
            reader.read(inbox[reader][-1])
            states[reader].append(Path(f"{reader.game}.toml").read_bytes())
    shutil.rmtree(".kubik")
    # How many of the friend's messages can be read, or have been, at each of those points.
    for player, reachable in ((a, [0, 1, 1, 2, 2, 3]), (b, [1, 1, 2, 2, 3])):
        for state, count in zip(states[player], reachable, strict=False):
            write(f"{player.game}.toml", state)
            for message in inbox[player][count:]:
                assert "is missing" in player.refuses(message)
