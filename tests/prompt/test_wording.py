"""Advice, as the shell and the prompt each word it."""

import ast
import pkgutil
import re
import shlex

import pytest

from kubik.commands.app import Kubik
from kubik.commands.session import Session
from kubik.core.advice import FORCE, SuggestedFlag, advise, suggest_command, suggests_force
from kubik.core.i18n import use_language
from kubik.prompt.short_forms import command_roles, list_forms
from kubik.prompt.typed_line import TypedLine
from tests.support import ROOT, RULES, hero_card, monster, visible, write

COMMANDS = Kubik.commands_in_full()


def word_at_prompt(advice, line="1d1", language="en"):
    session = Session(Kubik, line)
    session.typed_line = TypedLine(line, None, session, COMMANDS)
    with use_language(language):
        session.typed_line.parse_command()
        return session.word_advice(advice)


def suggest(command):
    return advise("{command}", command=suggest_command(*shlex.split(command, posix=False)))


@pytest.fixture(autouse=True)
def cards(empty_folder):
    hero_card(), hero_card("Jo"), monster("owl", 1)


@pytest.mark.parametrize(
    ("command", "english", "russian"),
    [
        ("battle", "battle", "бой"),
        ("battle start CARD", "battle CARD", "бой CARD"),
        ("battle end --force", "end !", "конец !"),
        ("undo --force", "undo !", "отмена !"),
        ("hero undo bo", "undo bo", "отмена bo"),
        ("hero heal CARD --force", "heal CARD !", "лечить CARD !"),
        ('party --remove "old tom.toml"', 'party - "old tom.toml"', 'отряд - "old tom.toml"'),
        ("party --back bo", "back bo", "назад bo"),
        ("shop armor --for bo", "shop armor for bo", "лавка armor примеряет bo"),
        ("hero list --ready-made", "show ready-made", "карточка готовые"),
        ("encounter --difficulty hard", "encounter hard", "встреча трудно"),
        ("hero give bo 3 --from jo", "give bo 3 from jo", "дать bo 3 от jo"),
        ("advance bo", "level bo", "уровень bo"),
        ("advance bo --xp=5", "xp bo 5", "опыт bo 5"),
        # A command that is only named.
        ("advance", "level", "уровень"),
        ("hero learn", "learn", "учить"),
        ("hero new", "new", "герой"),
    ],
)
def test_a_command_reads_as_its_short_form(command, english, russian):
    assert word_at_prompt(suggest(command)) == english
    assert word_at_prompt(suggest(command), language="ru") == russian


@pytest.mark.parametrize(
    "command",
    [
        "rules check",
        "advance bo --fight FILE",
        "hero new NAME --heir-of bo",
        # `undo`, `battle end` and `battle bo` would be other commands.
        "hero undo",
        "battle start end",
        "battle start bo manual",
    ],
)
def test_a_command_that_no_form_would_run_loses_only_the_word_kubik(command):
    assert word_at_prompt(suggest(command)) == command


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "command",
    [
        "party --remove jo",
        "party --back jo",
        "hero buy bo rope --count 2 --price 7",
        "hero give bo 3 --from jo",
        "hero damage bo 3 --pool crystals",
        "hero copy ragna Jo --force",
        "hero set bo coins=1",
        "advance bo --xp 5 --for quest",
        "advance bo --skill sword --force",
    ],
)
def test_the_worded_line_does_what_the_command_does(kubik, command, language):
    def read_cards():
        return {path: raw for path, raw in visible().items() if path.suffix == ".toml"}

    kubik("party bo jo")
    before = read_cards()
    kubik(f"--lang {language} {command}")
    expected = read_cards()
    kubik("undo")
    kubik.play(word_at_prompt(suggest(command), language=language), flags=f"--lang {language}")
    assert read_cards() == expected != before


@pytest.mark.parametrize(
    ("line", "flag", "english", "russian"),
    [
        ("copy ragna", "--force", "“!” at the end of the line", "«!» в конце строки"),
        ("hero copy ragna", "--force", "“!” at the end of the line", "«!» в конце строки"),
        ("sell bo 9 rope", "--count", "the number", "число"),
        ("give bo 9 rope from jo", "--count", "the number", "число"),
        ("drop bo rope", "--count", "the number", "число"),
        ("equip bo rope", "--count", "--count", "--count"),
        ("sell bo rope", "--price", "“for”", "«за»"),
        ("sell bo rope", "--dice", "--dice", "--dice"),
        ("hero sell bo rope", "--count", "--count", "--count"),
    ],
)
def test_a_flag_reads_as_the_typed_form_has_it(line, flag, english, russian):
    advice = advise("{flag}", flag=SuggestedFlag(flag))
    assert word_at_prompt(advice, line) == english
    assert word_at_prompt(advice, line, "ru") == russian


def test_an_exclamation_mark_does_not_run_into_the_sentence():
    advice = advise("Go back with {command}.", command=suggest_command("undo", "--force"))
    assert word_at_prompt(advice) == "Go back with “undo !”."
    assert Session(Kubik, "").word_advice(advice) == "Go back with kubik undo --force."


def test_text_is_left_as_it_is_whatever_it_spells():
    advice = advise("No card {name}.", name="kubik undo --force")
    assert word_at_prompt(advice) == "No card kubik undo --force."
    assert not suggests_force(advice)
    assert suggests_force(advise("{flag}", flag=FORCE)) and suggests_force(suggest("undo --force"))


def test_broken_house_rules_leave_a_command_in_full():
    write("house-rules/el5/skills.toml", "[sword")
    assert word_at_prompt(suggest("advance bo --skill sword")) == "advance bo --skill sword"


@pytest.mark.parametrize(
    ("language", "at_prompt"), [("en", "“!” at the end of the line"), ("ru", "«!» в конце строки")]
)
def test_overwriting_a_card_is_offered_as_it_can_be_typed(kubik, language, at_prompt):
    assert "--force" in kubik.error(f"--lang {language} hero copy ragna Bo")
    said = kubik.play("copy ragna Bo", code=1, flags=f"--lang {language}")
    assert at_prompt in said and "--force" not in said and "««" not in said
    kubik.play("copy ragna Bo !")


@pytest.mark.parametrize("line", ["sell bo 9 rope", "hand bo jo 9 rope"])
@pytest.mark.parametrize(
    ("language", "in_shell", "at_prompt"),
    [
        ("en", "Lower --count.", "Lower the number."),
        ("ru", "Уменьшите --count.", "Уменьшите число."),
    ],
)
def test_too_many_things_are_called_as_they_were_typed(kubik, line, language, in_shell, at_prompt):
    kubik("hero give bo rope")
    assert in_shell in kubik.error(f"--lang {language} hero sell bo rope --count 9")
    assert at_prompt in kubik.play(line, code=1, flags=f"--lang {language}")


def test_the_parsers_own_errors_are_worded_too(kubik):
    assert "See: kubik hero buy --help" in kubik.error("hero buy bo rope --count x", 2)
    assert "See: buy --help" in kubik.play("hero buy bo rope --count x", code=1)


def test_a_slip_near_a_word_of_the_turn_gets_one_suggestion(kubik):
    assert kubik.play("battle bo vs owl", "flea", code=1).count("Did you mean “flee”?") == 1


def test_the_table_of_words_names_only_what_exists():
    names = {*COMMANDS, *(f"{group} {name}" for group in COMMANDS for name in COMMANDS[group])}
    assert {name for role in command_roles() for name in role} <= names
    sources = {"fighters", "cards", "ready-made", "rolls", "carried", *RULES.vocabularies}
    for form in list_forms():
        for source in {*form.tab, *form.tab_after_card} - sources:
            assert ":" in source and callable(pkgutil.resolve_name(source))
        if form.number_flag:
            assert Kubik().takes_flag(form.command, form.number_flag)


def find_fixes(tree):
    """Every expression that is passed as a fix, or put in a variable or a field of that name."""
    for node in ast.walk(tree):
        is_passed = isinstance(node, ast.keyword) and node.arg == "fix"
        is_set = isinstance(node, ast.Assign) and re.search(
            r"\bfix\b", ast.unparse(node.targets[0])
        )
        if is_passed or is_set:
            yield node.value
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "enforce":
            yield from node.args[2:]


def find_texts(node):
    """The strings in an expression, but for the words of a suggested command."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    elif not (isinstance(node, ast.Call) and ast.unparse(node.func) == "suggest_command"):
        for child in ast.iter_child_nodes(node):
            yield from find_texts(child)


def test_no_fix_has_a_command_or_force_as_plain_text():
    plain = re.compile(rf"\bkubik ({'|'.join(COMMANDS)})\b|--force")
    found = []
    for path in sorted((ROOT / "cli" / "kubik").rglob("*.py")):
        for fix in find_fixes(ast.parse(path.read_text("utf-8"))):
            texts = [text for text in find_texts(fix) if plain.search(text.value)]
            found += [f"{path.relative_to(ROOT)}:{text.lineno}" for text in texts]
    assert found == []
