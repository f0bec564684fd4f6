"""The `kubik` command itself: global options, the list of commands, and how a run ends."""

import sys
from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Annotated, Any, ClassVar

import typer

from kubik import __version__
from kubik.commands.framework import About, Context, Group
from kubik.commands.options import choice, option
from kubik.commands.parser_errors import reworded
from kubik.commands.running import exit_code_of, repaired, run_program
from kubik.commands.session import Session
from kubik.core.errors import INTERRUPTED, KubikError
from kubik.core.i18n import LANGUAGES, N_, _, language, preferred_language, speaking
from kubik.views.plain import prepare_streams, say, shell_word


class Kubik(Group):
    about = About(
        N_("Dice, character cards and fights for Enchanted Land (EL-5) and Lost Worlds."),
        (
            "kubik play",
            "kubik roll 2d6+3 --need 9",
            "kubik hero new Borin --race dwarf --role warrior",
            "kubik duel samurai fencer --player human",
        ),
        N_(
            "New here? Run kubik play in an empty folder.\n"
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
        "shop": "shop:shop",
        "note": "party:note",
        "journal": "party:journal",
        "duel": "duel:duel",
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
        "duel": N_("Lost Worlds, and trial fights:"),
        "hero": N_("Cards and rules of both games:"),
        "roll": N_("Dice and calculators:"),
        "undo": N_("Taking things back:"),
    }
    aliases: ClassVar[Mapping[str, str]] = {"tf": "time-factor"}

    def main(self, args: Sequence[str] | None = None, *_ignored: Any, **_options: Any) -> Any:
        words = [repaired(word) for word in (sys.argv[1:] if args is None else args)]
        prepare_streams()
        session = Session(self, " ".join(map(shell_word, words)))
        with speaking(_language_in(words) or preferred_language()):
            sys.exit(run_program(lambda: self._run(words, session), lambda: session.has_saved))

    def invoke(self, ctx: Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError as error:
            # This pipe is not the output. Typer would think so, and end the process in silence.
            raise OSError(None, error.strerror, error.filename) from error

    @classmethod
    def commands_in_full(cls) -> Mapping[str, Sequence[str]]:
        """Every command, with its subcommands."""
        groups = {
            name: cls.member(name)
            for name, target in cls.members.items()
            if target.endswith("Group")
        }
        return {
            name: [*groups[name].members] if name in groups else []
            for name in (*cls.members, *cls.aliases)
        }

    def meant_by(self, word: str) -> str:
        from kubik.core.names import fold
        from kubik.prompt.short_forms import short_forms

        if not (form := short_forms().get(fold(word))) or form.command[0] not in self.members:
            return ""
        command = " ".join(form.command)
        return _("That is a word of kubik play. Here, see: kubik {command} --help", command=command)

    def takes(self, words: list[str], flag: str) -> bool:
        command = self.member(words[0])
        command = command.member([*words, ""][1]) if hasattr(command, "members") else command
        return bool(command) and flag.removeprefix("--") in signature(command.function).parameters

    def run(self, words: list[str], session: Session) -> int:
        """Runs a command of the prompt and reports its error, if any. Returns the exit code."""
        with speaking(_language_in(words) or language()):
            return exit_code_of(lambda: self._run(words, session), lambda: session.has_saved)

    def _run(self, words: list[str], session: Session) -> int | None:
        if "--install-completion" in words:
            from kubik.commands.powershell import advised_for_powershell

            if advised_for_powershell(words):
                return 0
        try:
            code: int | None = super().main(words, "kubik", standalone_mode=False, obj=session)
        except KubikError as error:
            session.explain(error)
            raise
        except typer.Abort:
            return INTERRUPTED
        except Exception as error:
            if ours := reworded(error):
                raise ours from None
            raise
        return code


def _language_in(words: list[str]) -> str | None:
    """The value of `--lang`, which is needed before the parser can complain about anything."""
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word == "--":
            break
        name, equals, value = word.partition("=")
        if name == "--lang" and (code := (value if equals else following).lower()) in LANGUAGES:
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
