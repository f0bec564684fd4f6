"""The `kubik` command itself: global options, the list of commands, and how a run ends."""

import sys
from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Annotated, Any, ClassVar

import typer

from kubik import __version__
from kubik.commands.framework import About, Context, Definition, Group
from kubik.commands.options import choice, option
from kubik.commands.parser_errors import convert_parser_error
from kubik.commands.running import repair_word, run_program
from kubik.commands.session import Session
from kubik.core.advice import Advice, advise, suggest_command
from kubik.core.errors import INTERRUPTED, KubikError
from kubik.core.i18n import LANGUAGES, N_, _, language, preferred_language, use_language
from kubik.views.failures import run_and_report
from kubik.views.plain import prepare_streams, say, shell_word


class Kubik(Group):
    about = About(
        N_("Dice, character cards and fights for Enchanted Land (EL-5) and Lost Worlds."),
        (
            "kubik play",
            "kubik roll 2d6+3 --need 9",
            "kubik hero new Borin --race dwarf --role warrior",
            "kubik duel --tutorial",
        ),
        N_(
            "New here? Run kubik play in an empty folder, or kubik duel --tutorial.\n"
            "A battle is for real: wounds, loot and experience go on the heroes' cards as it "
            "happens. A duel changes no card: it is how Lost Worlds is played, and a trial run in "
            "Enchanted Land.\n"
            "Every command has its own --help. kubik is unofficial."
        ),
    )
    members: ClassVar[Mapping[str, str]] = {
        "play": "play:play",
        "party": "party:party",
        "encounter": "encounter:encounter",
        "battle": "battle:BattleGroup",
        "attack": "attack:attack",
        "screen": "screen:screen",
        "adventure": "adventure_group:AdventureGroup",
        "scene": "adventure:scene",
        "step": "step:step",
        "read": "adventure:read",
        "table": "random_tables:table",
        "treasure": "random_tables:treasure",
        "travel": "travel:travel",
        "trap": "traps:trap",
        "day": "days:day",
        "hire": "hiring:hire",
        "dismiss": "hiring:dismiss",
        "shop": "shop:shop",
        "loot": "stash:loot",
        "stash": "stash:stash",
        "share": "stash:share",
        "person": "people:person",
        "people": "people:people",
        "quest": "quests:quest",
        "note": "journal:note",
        "place": "journal:place",
        "journal": "journal:journal",
        "recap": "journal:recap",
        "find": "journal:find",
        "duel": "duel:duel",
        "fights": "fights:fights",
        "league": "league:LeagueGroup",
        "post": "post:PostGroup",
        "hero": "hero:HeroGroup",
        "advance": "advance:advance",
        "rules": "rules:RulesGroup",
        "roll": "roll:roll",
        "odds": "odds:odds",
        "stats": "stats:stats",
        "ac": "armor_class:armor_class",
        "time-factor": "time_factor:time_factor",
        "levels": "levels:levels",
        "money": "money:money",
        "undo": "undo:undo",
        "redo": "undo:redo",
        "history": "undo:history",
    }
    headings: ClassVar[Mapping[str, str]] = {
        "play": N_("An evening of Enchanted Land:"),
        "adventure": N_("Adventures and random tables:"),
        "trap": N_("The campaign between battles:"),
        "duel": N_("Lost Worlds, and trial fights:"),
        "hero": N_("Cards and rules of both games:"),
        "roll": N_("Dice and calculators:"),
        "undo": N_("Taking things back:"),
    }
    aliases: ClassVar[Mapping[str, str]] = {"tf": "time-factor"}

    def main(self, args: Sequence[str] | None = None, *_ignored: Any, **_options: Any) -> Any:
        if args is None:
            args = sys.argv[1:]
        words = [repair_word(word) for word in args]
        prepare_streams()
        session = Session(self, " ".join(map(shell_word, words)))
        with use_language(_find_language(words) or preferred_language()):
            sys.exit(
                run_program(lambda: self.run_or_raise(words, session), lambda: session.has_saved)
            )

    def invoke(self, ctx: Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError as error:
            # This pipe is not the output. Typer would think so, and end the process in silence.
            raise OSError(None, error.strerror, error.filename) from error

    @classmethod
    def commands_in_full(cls) -> Mapping[str, Sequence[str]]:
        """Returns every command, with its subcommands. Only the groups' modules are loaded."""
        commands: dict[str, list[str]] = {name: [] for name in (*cls.members, *cls.aliases)}
        for name, target in cls.members.items():
            if target.endswith("Group"):
                commands[name] = list(cls.member(name).members)
        return commands

    def suggest_for_word(self, word: str) -> str | Advice:
        from kubik.prompt.short_forms import find_form

        form = find_form(word)
        if not form or form.command[0] not in self.members:
            return ""
        return advise(
            _("That is a word of {prompt}. Here, see: {command} --help"),
            prompt=suggest_command("play"),
            command=suggest_command(*form.command),
        )

    def takes_flag(self, words: Sequence[str], flag: str) -> bool:
        """Whether the words begin with a command that has this flag."""
        member: Any = type(self)
        for word in words:
            member = member.member(word)
            if isinstance(member, Definition):
                return flag.removeprefix("--") in signature(member.function).parameters
            if member is None:
                break
        return False

    def run(self, words: list[str], session: Session) -> int:
        """Runs a command of the prompt and reports its error, if any. Returns the exit code."""
        with use_language(_find_language(words) or language()):
            return run_and_report(
                lambda: self.run_or_raise(words, session), lambda: session.has_saved
            )

    def run_or_raise(self, words: list[str], session: Session) -> int | None:
        """Runs a command, and leaves its error to the caller."""
        if "--install-completion" in words:
            from kubik.commands.powershell import explain_completion, is_for_powershell

            if is_for_powershell(words):
                explain_completion()
                return 0
        try:
            code: int | None = super().main(words, "kubik", standalone_mode=False, obj=session)
        except KubikError as error:
            session.explain(error)
            raise
        except typer.Abort:
            return INTERRUPTED
        except Exception as error:
            usage_error = convert_parser_error(error)
            if usage_error is None:
                raise
            session.explain(usage_error)
            raise usage_error from None
        return code


def _find_language(words: list[str]) -> str | None:
    """Returns the value of `--lang`, which is needed before the parser can complain."""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word == "--":
            break
        name, equals, value = word.partition("=")
        code = value.lower() if equals else following.lower()
        if name == "--lang" and code in LANGUAGES:
            return code
    return None


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"kubik {__version__}")
        raise typer.Exit


app = typer.Typer(cls=Kubik, name="kubik", rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def _global_options(
    ctx: typer.Context,
    _lang: Annotated[
        str | None,
        choice("--lang", "en|ru", N_("The language; else KUBIK_LANG, else the locale."), LANGUAGES),
    ] = None,
    rules: Annotated[
        str | None,
        option(
            "--rules",
            N_("DIR"),
            N_("A folder of house rules; else KUBIK_RULES, else house-rules/ here."),
        ),
    ] = None,
    _version: Annotated[
        bool,
        typer.Option(
            "--version", help=N_("Show the version."), callback=_show_version, is_eager=True
        ),
    ] = False,
) -> None:
    if rules:
        ctx.obj.house_rules = rules
