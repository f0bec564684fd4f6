"""No hint sends somebody who typed a short form to a Latin command or flag."""

import ast
import re

import pytest

from kubik.commands.app import Kubik
from kubik.core.i18n import _, use_language
from kubik.prompt.short_forms import list_forms
from tests.prompt.test_wording import suggest, word_at_prompt
from tests.support import ROOT, hero_card, monster

SOURCE = ROOT / "cli" / "kubik"
# A duel's flags, play by post, booklets and the calculators have no short forms,
# so their users type commands.
TYPED_IN_FULL = (
    *("lostworlds/", "views/lostworlds/", "commands/duel/", "actions/post", "queries/post_game"),
    *("queries/records", "views/records", "queries/lineup", "el5/combat/referee"),
    *("views/fight_list", "actions/booklets"),
    *("commands/attack", "commands/time_factor", "commands/app", "commands/play"),
)
# A text may name one of these, since it is shown only to somebody who has typed a flag.
ANSWERS_TO_FLAGS = {"--raise", "--fight", "--dice", "--out", "--spell", "--rules", "--stats"}
ANSWERS_TO_FLAGS |= {"--role", "--booklet", "--height", "--heir-of"}
ANSWER_TO_RAISE = "Spend a level with --skill, --knowledge, --life or --crystals."


def find_calls(*names):
    """Each call of these functions that a short form can reach, with its place."""
    for path in sorted(SOURCE.rglob("*.py")):
        file = path.relative_to(SOURCE).as_posix()
        if not file.startswith(TYPED_IN_FULL):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Call) and ast.unparse(node.func) in names:
                    yield f"{file}:{node.lineno}", node


def read_word(node):
    """A word of a suggested command in Russian. One that depends on the game is a hero's name."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "_":
        return _(node.args[0].value)
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "as_word":
        return getattr(node.args[1], "value", "бо")
    return "ловкость" if ast.unparse(node) == "stat" else "бо"


@pytest.mark.slow
def test_every_suggested_command_reads_as_a_short_form():
    hero_card("Бо")
    latin = []
    for place, call in find_calls("suggest_command"):
        if not isinstance(call.args[0], ast.Constant):
            continue
        with use_language("ru"):
            words = [read_word(argument) for argument in call.args]
        line = word_at_prompt(suggest(" ".join(words)), language="ru")
        if re.search("[a-z]", line) and not ANSWERS_TO_FLAGS & set(words):
            latin.append((place, line))
    assert latin == [], "\n".join(map(str, latin))


@pytest.mark.slow
def test_every_suggested_flag_has_a_word_in_some_form():
    worded = {"--force"}
    for form in list_forms():
        keys = [*form.flags, *form.labels, *form.units, *form.flag_slots, form.number_flag]
        worded |= {key.partition("=")[0] for key in [*keys, *form.runs.split()]}
    flags = {(call.args[0].value, place) for place, call in find_calls("SuggestedFlag")}
    assert {each for each in flags if each[0] not in worded | ANSWERS_TO_FLAGS} == set()


@pytest.mark.slow
def test_no_text_names_a_command_or_a_flag_in_plain_words():
    commands = "|".join(Kubik.commands_in_full())
    named = []
    for place, call in find_calls("_", "ngettext"):
        text = getattr(call.args[0], "value", "")
        if text == ANSWER_TO_RAISE:
            continue
        if not isinstance(text, str) or place.startswith("storage/files/"):
            continue  # The comment at the head of a file is read in no prompt.
        flags = set(re.findall(r"--[a-z][a-z-]*", text)) - {"--help"}
        if re.search(rf"(: |run )kubik ({commands})\b", text) or (
            flags and not flags & ANSWERS_TO_FLAGS
        ):
            named.append((place, text))
    assert named == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "line",
    [
        "бросок бо топор",
        "проверка 14",
        "отдых процент 500",
        "история 0",
        "встреча сова из совы",
        "встреча легко из бо",
        "монстр Грызь как бо",
        "учить бо искра мастер",
        "выбросить бо 9 факелов",
        "продать бо 9 факелов",
        "казна ещё",
        "учить бо зорк",
        "архив вернуть зорк",
        "помощь зорк",
        "лавка верёвка",
        "правила проверить",
    ],
)
def test_the_answer_to_a_russian_line_has_no_latin_word(kubik, line):
    hero_card("Бо"), monster("сова"), kubik("party бо"), kubik("hero give бо torch")
    said = kubik.run("--lang ru play", f"{line}\n").output
    assert said and not re.findall("[A-Za-z]+", said.replace(".toml", "")), said
