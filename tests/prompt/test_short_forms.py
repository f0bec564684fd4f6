"""The keys and slots of a short form, on forms made for the purpose, and words that give way."""

import pytest

from kubik.commands.app import Kubik
from kubik.commands.session import Session
from kubik.prompt import parsing
from kubik.prompt.short_forms import ShortForm, find_form
from tests.support import hero_card, monster, write

FORMS = [
    ShortForm(["person", "кто"], "person -- {word} {text?}", alone="person"),
    ShortForm(
        ["quest", "задание"],
        "quest {name?} --coins={money?}",
        flags={"--done": ["done", "выполнено"]},
        units={"--xp": ["xp", "опыта"]},
    ),
    ShortForm(
        ["trap", "ловушка"],
        "trap {cards} --stat={stat} --need={number} --damage={dice?} --condition={name?}",
        units={"--days": ["days", "дня"], "--damage": ["damage", "урона"]},
        labels={"--damage": ["damage", "урон"]},
    ),
    ShortForm(
        ["give", "дать"],
        "hero give {cards} {rest}",
        flags={"--from=": ["from", "от"]},
        card_flags=["--from="],
    ),
    ShortForm(["day", "день"], "day {name?}"),
    ShortForm(["loot", "добыча"], "loot {rest}"),
    ShortForm(["guard", "прикрыть"], "cover {rest}"),
    ShortForm(
        ["battle", "бой"],
        "battle start {rest}",
        flags={"--manual": ["manual"], "--ambush=monsters": ["ambush", "засада"]},
        phrases={"battle manual": ["manual", "вручную"], "battle auto monsters": ["сами ходят"]},
    ),
]
COMMANDS = {**Kubik.commands_in_full(), "stash": [], "battle": ["start", "manual", "surrender"]}


@pytest.fixture
def parse(monkeypatch):
    """Gives the words of a line's command, joined by |."""
    forms = {word: form for form in FORMS for word in form.words}
    monkeypatch.setattr(parsing, "find_form", lambda word: forms.get(word) or find_form(word))
    hero_card()
    parser = parsing.LineParser(COMMANDS, lambda: Session(Kubik, "").workspace())
    return lambda line: "|".join(parser.parse(line).words)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("кто Прохор староста,  «хромой» -- да !", "person|--|Прохор|староста,  «хромой» -- да !"),
        ('person "Old Tom": a miller --json', "person|--json|--|Old Tom|a miller"),
        ("кто Прохор", "person|--|Прохор"),
        ("кто --dry-run", "person|--dry-run"),
        (
            "задание Старый колокол 10 экю, 200 опыта",
            "quest|Старый колокол|--coins=10 экю|--xp=200",
        ),
        (
            "quest 200 xp Tower 2 4 ecu 12 rangers",
            "quest|Tower 2|--coins=4 ecu 12 rangers|--xp=200",
        ),
        ("задание колокол выполнено", "quest|колокол|--done"),
        (
            "ловушка bo ловкость 12 урон 3к6 отравлен 2 дня",
            "trap|bo|--stat=dexterity|--need=12|--condition=отравлен|--damage=3к6|--days=2",
        ),
        ("trap bo dexterity 12 damage 5", "trap|bo|--stat=dexterity|--need=12|--damage=5"),
        ("trap bo dexterity 12 5 damage", "trap|bo|--stat=dexterity|--need=12|--damage=5"),
        ("trap bo 2d6+1 dexterity 12", "trap|bo|--stat=dexterity|--need=12|--damage=2d6+1"),
        ("дать bo ключ от склепа", "hero|give|bo|ключ|от|склепа"),
        ("give jo from bo 2 ropes", "hero|give|jo|2|ropes|--from=bo"),
        ("loot “old map” „a b“ ‘viper’s fang’ d’or", "loot|old map|a b|viper’s fang|d’or"),
        ("2d6 need 9 3 times", "roll|2d6|--need=9|--times=3"),
        ("день +3", "day|+3"),
        ("добыча 12 экю, 2 граната", "loot|12|экю,|2|граната"),
        ("бой вручную --json", "battle|manual|--json"),
        ("бой сами ходят", "battle|auto|monsters"),
        ("battle manual 2 rats", "battle|start|2|rats|--manual"),
        ("battle surrender g1", "battle|surrender|g1"),
        ("бой 4 волка засада", "battle|start|4|волка|--ambush=monsters"),
    ],
)
def test_a_line_fills_the_slots_and_flags_of_its_form(parse, line, command):
    assert parse(line) == command


def test_a_numbered_card_is_one_name_only_before_an_amount(parse):
    write("bo-2.toml", hero_card().read_text())
    assert parse("damage bo 2 5") == "hero|damage|bo-2|5"
    assert parse("give bo 2 ecu") == "hero|give|bo|2|ecu"


@pytest.mark.parametrize("name", ["ambush", "surrender", "засада"])
def test_a_new_flag_or_subcommand_gives_way_to_a_card(parse, name):
    monster(name)
    assert parse(f"battle {name} rat") == f"battle|start|{name}|rat"


def test_a_preposition_marks_a_holder_but_in_a_turn_a_target(kubik, parse):
    monster("owl", 1), kubik("battle start bo vs owl")
    assert parse("дать факел в bo") == "hero|give|bo|факел"
    assert parse("колдовать искра в owl") == "battle|do|искра|в|owl"


def test_a_reserved_word_does_not_give_way(kubik, parse):
    monster("manual"), monster("journalist", 1)
    assert parse("battle rat manual") == "battle|start|rat|--manual"
    kubik("battle start bo vs journalist")
    assert parse("journal") == "journal"


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("guard 14", "battle|do|guard|14"),
        ("guard 14 --json", "battle|do|guard|14|--json"),
        ("day", "battle|do|day"),
        ("day +3", "battle|do|day|+3"),
        ("ловушка guard 14", "battle|do|ловушка|guard|14"),
        ("кто 14 3", "battle|do|кто|14|3"),
        ("stash", "battle|do|stash"),
        # Two fighters begin so, and the turn is refused as it always was.
        ("quest 14", "battle|do|quest|14"),
        # No turn has all these words.
        ("quest Bell", "quest|Bell"),
        ("кто Прохор староста", "person|--|Прохор|староста"),
        ("ловушка bo ловкость 12", "trap|bo|--stat=dexterity|--need=12"),
        ("день +3", "day|+3"),
    ],
)
def test_a_new_word_gives_way_to_a_fighter_or_a_strike(kubik, parse, line, command):
    attack = '[[attacks]]\nname = "{}"\nkind = "melee"\ndamage = [1, 2]\n'
    monster("Sun", 2000, more=attack.format("Daylight") + attack.format("ловушка"))
    enemies = ["Guard", "Ктоний", "Stasher", "Quester", "Questor"]
    for name in enemies:
        monster(name, 1)
    kubik(f"battle start Sun vs {' '.join(enemies)} --manual")
    assert parse(line) == command


NOTES = [
    'the door -- "locked" -- run !',
    "use --force, or «ключ» 'it' \\ !",
    "-5 degrees -- brr",
    '"all in quotes"',
]


@pytest.mark.parametrize("word", ["note", "заметка", "kubik note"])
@pytest.mark.parametrize("text", NOTES)
def test_a_note_is_kept_as_typed(kubik, word, text):
    hero_card(), kubik("party bo")
    kubik.play(f"{word} {text}")
    assert text in kubik("journal")


def test_a_note_still_takes_its_flags(kubik):
    hero_card(), kubik("party bo")
    assert '"text": "a b"' in kubik.play('note "a b" --json --dry-run')
    assert '"text": "a -- \\"b\\""' in kubik.play('note --dry-run --json a -- "b"')
    assert '"text": "--json"' in kubik.play("note --json --dry-run -- --json")
    assert "a b" not in kubik("journal")
    assert "--json" in kubik.play("note --jsno hello", code=1)


@pytest.mark.parametrize(
    ("words", "text"),
    [("the door -- locked -- run !", "the door -- locked -- run !"), ("-- --force", "--force")],
)
def test_a_note_in_the_shell_keeps_its_dashes(kubik, words, text):
    assert f'"text": "{text}"' in kubik(f"note --json {words}")
