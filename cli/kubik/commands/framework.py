"""Commands on top of Typer: loaded only when called, with translated help and errors."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from inspect import Parameter, Signature, signature
from itertools import takewhile
from typing import Any, ClassVar, NamedTuple

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from kubik.commands.options import DiceCount, DryRun, Faces, Json, Seed
from kubik.commands.parser_errors import command_words, help_hint, no_such_option_error, placeholder
from kubik.commands.session import Session
from kubik.core.advice import Advice, join_advice
from kubik.core.errors import UsageError
from kubik.core.i18n import N_, _
from kubik.views.plain import terminal_width

# The parser's context has no public class.
Context = Any
Sections = dict[str, list[tuple[str, str]]]

_TYPER_OWN_HELP = {
    "--help": N_("Show this help."),
    "--install-completion": N_("Set up Tab completion in the current shell."),
    "--show-completion": N_("Print the completion script for the current shell."),
}
_ANY_NUMBER = -1
_FREE_TEXT = "TEXT"
_flag = partial(Parameter, kind=Parameter.POSITIONAL_OR_KEYWORD)
_DICE_FLAGS = [
    _flag("faces", default=None, annotation=Faces),
    _flag("seed", default=None, annotation=Seed),
]
_ACTION_FLAGS = [
    _flag("dry_run", default=False, annotation=DryRun),
    _flag("as_json", default=False, annotation=Json),
]


class About(NamedTuple):
    """The untranslated texts of a help page."""

    summary: str
    examples: Sequence[str] = ()
    details: str = ""


class Command(TyperCommand):
    """A Typer command whose help and errors are kubik's own."""

    about: About

    def get_help(self, ctx: Context) -> str:
        return _render_help(self, self.about, ctx, {})

    def get_short_help_str(self, limit: int = 45) -> str:
        return _(self.about.summary)

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        ctx.allow_extra_args = True
        args = self._keep_dashes_in_text(ctx, args)
        if ctx.ignore_unknown_options and not ctx.resilient_parsing:
            self._refuse_unknown_flags(ctx, args)
        _warn_of_repeats(self, ctx, args)
        extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            raise UsageError(
                _("Unexpected extra words: {words}", words=" ".join(extra)),
                fix=join_advice(_("Put a name of several words in quotes."), help_hint(ctx)),
            )
        return extra

    def _keep_dashes_in_text(self, ctx: Context, args: list[str]) -> list[str]:
        """Doubles a `--` in the middle of a TEXT, where it is a dash as well as the flags' end."""
        params = self.get_params(ctx)
        arguments = [param for param in params if isinstance(param, TyperArgument)]
        if "--" not in args or not arguments or arguments[-1].metavar != _FREE_TEXT:
            return args
        options = [param for param in params if isinstance(param, TyperOption)]
        valued = {name for option in options if not option.is_flag for name in option.opts}
        dashes = args.index("--")
        words_before = [
            word
            for previous, word in zip(["", *args], args[:dashes], strict=False)
            if not word.startswith("--") and previous not in valued
        ]
        if len(words_before) < len(arguments):
            return args
        return [*args[:dashes], "--", *args[dashes:]]

    def _refuse_unknown_flags(self, ctx: Context, args: list[str]) -> None:
        """Refuses a mistyped flag, which the parser would take for a signed argument."""
        known = [name for param in self.get_params(ctx) for name in param.opts]
        for word in takewhile(lambda word: word != "--", args):
            name = word.partition("=")[0]
            if name.startswith("--") and name[2:3].isalpha() and name not in known:
                from difflib import get_close_matches

                raise no_such_option_error(name, get_close_matches(name, known), ctx)

    def invoke(self, ctx: Context) -> Any:
        ctx.obj.command = " ".join(command_words(ctx))
        return super().invoke(ctx)


def _warn_of_repeats(owner: "Command | Group", ctx: Context, args: list[str]) -> None:
    """Warns of each flag that takes one value and is given again, since only the last counts."""
    given = [word.partition("=")[0] for word in takewhile(lambda word: word != "--", args)]
    if ctx.resilient_parsing or len(set(given)) == len(given):
        return
    for param in owner.get_params(ctx):
        takes_one = isinstance(param, TyperOption) and not (param.multiple or param.is_flag)
        if takes_one and sum(given.count(name) for name in param.opts) > 1:
            from kubik.views.errors import warn

            warn(_("{flag} is given more than once, and only the last counts.", flag=param.opts[0]))


class Definition(NamedTuple):
    """A command as `command` declared it. Typer sees it only when it is about to run."""

    function: Callable[..., Any]
    about: About
    signed_arguments: bool
    acts: bool
    rolls: int
    advises: bool

    def build(self, name: str, session: Session) -> Command:
        def run(**given: Any) -> None:
            self._run(given, session)

        parameters = self._list_parameters()
        run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        settings = {"ignore_unknown_options": self.signed_arguments}
        app.command(name, cls=Command, context_settings=settings)(run)
        built: Any = typer.main.get_command(app)
        built.about = self.about
        return built  # type: ignore[no-any-return]

    def _list_parameters(self) -> list[Parameter]:
        """Returns what can be typed: the function's own parameters, and then the shared flags."""
        shared = []
        if self.rolls:
            shared += _DICE_FLAGS
        if self.acts:
            shared += _ACTION_FLAGS
        supplied = {"session", *(flag.name for flag in shared)}
        own = signature(self.function).parameters.values()
        return [parameter for parameter in own if parameter.name not in supplied] + shared

    def _run(self, given: dict[str, Any], session: Session) -> None:
        given["session"] = session
        if given.get("seed") is None:
            given["seed"] = session.seed
        if any(isinstance(value, DiceCount) for value in given.values()):
            from kubik.commands.dice_counts import roll_dice_counts

            roll_dice_counts(given, session)
        action = self.function(**{key: given[key] for key in signature(self.function).parameters})
        if self.acts:
            faces_needed = None if self.rolls is True else self.rolls
            result = session.perform(
                action, given["dry_run"], given["seed"], given.get("faces"), faces_needed
            )
            session.show(result, given["as_json"], self.advises)


def command(
    summary: str,
    *examples: str,
    details: str = "",
    signed_arguments: bool = False,
    acts: bool = False,
    rolls: bool | int = False,
    advises: bool = False,
) -> Callable[[Callable[..., Any]], Definition]:
    """Declares a command. A parameter named `session` gets the run's `Session`.

    One that `acts` returns an action, which is performed and shown; it gets --dry-run and --json.
    If it `rolls` it gets --dice and --seed, and a number there is how many faces are enough. If it
    `advises`, each card's report says what the card could spend. With `signed_arguments` a word
    such as `-1d4` is an argument, which is safe only while no command has a short flag.
    """
    about = About(summary, examples, details)
    return lambda function: Definition(function, about, signed_arguments, acts, rolls, advises)


class Group(TyperGroup):
    """Subcommands by name, each given as `module:attribute` under `kubik.commands`.

    In the help, each of the `headings` stands above the member that it is keyed by.
    """

    about: ClassVar[About]
    members: ClassVar[Mapping[str, str]]
    headings: ClassVar[Mapping[str, str]] = {}
    aliases: ClassVar[Mapping[str, str]] = {}
    default: ClassVar[str | None] = None

    @classmethod
    def build(cls, name: str, _session: Session) -> "Group":
        return cls(name=name, rich_markup_mode=None, invoke_without_command=True)

    def list_commands(self, ctx: Context) -> list[str]:
        return list(self.members)

    def get_command(self, ctx: Context, cmd_name: str) -> Any:
        member = self.member(cmd_name)
        return None if member is None else member.build(cmd_name, ctx.obj)

    @classmethod
    def member(cls, name: str) -> Any:
        """Loads and returns a subcommand's definition or a group's class; None if there is none."""
        target = cls.members.get(cls.aliases.get(name, name))
        if not target:
            return None
        module, attribute = target.split(":")
        return getattr(importlib.import_module(f"kubik.commands.{module}"), attribute)

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        _warn_of_repeats(self, ctx, args)
        lacks_subcommand = not args or (args[0].startswith("-") and args[0] != "--help")
        if self.default and lacks_subcommand and not ctx.resilient_parsing:
            args = [self.default, *args]
        return super().parse_args(ctx, args)

    def resolve_command(self, ctx: Context, args: list[str]) -> Any:
        known = [*self.members, *self.aliases]
        if args[0] not in known and not ctx.resilient_parsing:
            from kubik.core.names import suggest_name

            raise UsageError(
                _("There is no command “{name}”.", name=args[0]),
                fix=self.suggest_for_word(args[0])
                or suggest_name(args[0], known)
                or help_hint(ctx),
            )
        return super().resolve_command(ctx, args)

    def suggest_for_word(self, word: str) -> str | Advice:
        """Returns the fix for a word that is no command here, but is known elsewhere."""
        return ""

    def invoke(self, ctx: Context) -> Any:
        super().invoke(ctx)
        if ctx.invoked_subcommand is None:
            typer.echo(self.get_help(ctx))
            raise typer.Exit(UsageError.exit_code)

    def get_help(self, ctx: Context) -> str:
        sections: Sections = {}
        heading = N_("Commands:")
        for name in self.members:
            heading = self.headings.get(name, heading)
            sections.setdefault(_(heading), []).append((name, _(self.member(name).about.summary)))
        return _render_help(self, self.about, ctx, sections)

    def get_short_help_str(self, limit: int = 45) -> str:
        return _(self.about.summary)


def _render_help(owner: Command | Group, about: About, ctx: Context, members: Sections) -> str:
    from kubik.views.help import HelpPage, format_help

    usage = [ctx.command_path]
    arguments = []
    options = []
    for param in owner.get_params(ctx):
        if isinstance(param, TyperArgument):
            word = placeholder(param)
            if param.nargs == _ANY_NUMBER:
                word += "..."
            usage.append(word if param.required else f"[{word}]")
            arguments.append((word, _(param.help or "")))
        elif isinstance(param, TyperOption) and not param.hidden:
            meaning = _TYPER_OWN_HELP.get(param.opts[0], param.help or "")
            options.append((f"{param.opts[0]} {placeholder(param)}".strip(), _(meaning)))
    usage.append(_("[OPTIONS]"))
    if members:
        usage.append(_("COMMAND"))
    examples = [_(example) for example in about.examples]
    own = {_("Arguments:"): arguments, _("Options:"): options}
    page = HelpPage(_(about.summary), examples, " ".join(usage), _(about.details), members, own)
    return format_help(page, terminal_width())
