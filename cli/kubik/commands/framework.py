"""Commands on top of Typer: loaded only when called, with translated help and errors."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, ClassVar, NamedTuple

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from kubik.errors import UsageError
from kubik.i18n import N_, _
from kubik.views.plain import width

# Typer keeps the classes of its parser (contexts, commands, errors) in a private package.
Context = Any

_TYPER_OWN_HELP = {
    "--help": N_("Show this help."),
    "--install-completion": N_("Set up Tab completion in the current shell."),
    "--show-completion": N_("Print the completion script for the current shell."),
}


class About(NamedTuple):
    """The untranslated texts of a help page."""

    summary: str
    examples: Sequence[str] = ()
    details: str = ""


class Command(TyperCommand):
    about: About

    def get_help(self, ctx: Context) -> str:
        return _help(self, self.about, ctx, [])

    def get_short_help_str(self, limit: int = 45) -> str:
        return _(self.about.summary)

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        ctx.allow_extra_args = True
        if ctx.ignore_unknown_options and not ctx.resilient_parsing:
            known = [name for param in self.get_params(ctx) for name in param.opts]
            for name in (word.partition("=")[0] for word in args):
                if name.startswith("--") and name[2:3].isalpha() and name not in known:
                    raise _no_such_option(name, get_close_matches(name, known), ctx)
        extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            raise UsageError(
                _("Unexpected extra words: {words}", words=" ".join(extra)),
                fix=_("Put a name of several words in quotes.") + " " + help_hint(ctx),
            )
        return extra


class Definition(NamedTuple):
    function: Callable[..., None]
    about: About
    signed_arguments: bool

    def build(self, name: str) -> Command:
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        settings = {"ignore_unknown_options": self.signed_arguments}
        app.command(name, cls=Command, context_settings=settings)(self.function)
        built: Any = typer.main.get_command(app)
        built.about = self.about
        return built  # type: ignore[no-any-return]


def command(
    summary: str, *examples: str, details: str = "", signed_arguments: bool = False
) -> Callable[[Callable[..., None]], Definition]:
    """Declares a command.

    With `signed_arguments` a word such as `-1d4` is an argument. This is safe only while no
    command has a short flag.
    """
    return lambda function: Definition(
        function, About(summary, examples, details), signed_arguments
    )


class Group(TyperGroup):
    """Subcommands by name, each given as `module:attribute` under `kubik.commands`."""

    about: ClassVar[About]
    members: ClassVar[Mapping[str, str]]
    aliases: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def build(cls, name: str) -> "Group":
        return cls(name=name, rich_markup_mode=None)

    def list_commands(self, ctx: Context) -> list[str]:
        return list(self.members)

    def get_command(self, ctx: Context, cmd_name: str) -> Any:
        target = self.members.get(self.aliases.get(cmd_name, cmd_name))
        if target is None:
            return None
        module, attribute = target.split(":")
        loaded = importlib.import_module(f"kubik.commands.{module}")
        return getattr(loaded, attribute).build(cmd_name)

    def resolve_command(self, ctx: Context, args: list[str]) -> Any:
        known = [*self.members, *self.aliases]
        if args[0] not in known and not ctx.resilient_parsing:
            from kubik.names import suggestion

            raise UsageError(
                _("There is no command “{name}”.", name=args[0]),
                fix=suggestion(args[0], known) or help_hint(ctx),
            )
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Context) -> Any:
        if not ctx._protected_args:
            typer.echo(self.get_help(ctx))
            raise typer.Exit(UsageError.exit_code)
        return super().invoke(ctx)

    def get_help(self, ctx: Context) -> str:
        rows = [(name, self.get_command(ctx, name).get_short_help_str()) for name in self.members]
        return _help(self, self.about, ctx, rows)

    def get_short_help_str(self, limit: int = 45) -> str:
        return _(self.about.summary)


def _placeholder(param: TyperArgument | TyperOption) -> str:
    return _(param.metavar) if param.metavar else ""


def _help(
    owner: Command | Group, about: About, ctx: Context, members: list[tuple[str, str]]
) -> str:
    from kubik.views.help import HelpPage, render

    usage, arguments, options = [ctx.command_path], [], []
    for param in owner.get_params(ctx):
        if isinstance(param, TyperArgument):
            word = _placeholder(param) + ("..." if param.nargs == -1 else "")
            usage.append(word if param.required else f"[{word}]")
            arguments.append((word, _(param.help or "")))
        elif isinstance(param, TyperOption) and not param.hidden:
            meaning = _TYPER_OWN_HELP.get(param.opts[0], param.help or "")
            options.append((f"{param.opts[0]} {_placeholder(param)}".strip(), _(meaning)))
    usage.append(_("[OPTIONS]"))
    if members:
        usage.append(_("COMMAND"))
    sections = {_("Commands:"): members, _("Arguments:"): arguments, _("Options:"): options}
    page = HelpPage(_(about.summary), about.examples, " ".join(usage), _(about.details), sections)
    return render(page, width())


def help_hint(ctx: Context) -> str:
    return _("See: {command} --help", command=ctx.command_path if ctx else "kubik")


def _no_such_option(name: str, near: Sequence[str] | None, ctx: Context) -> UsageError:
    if name in ("--lang", "--rules"):
        fix = _("Put {name} before the command.", name=name)
    else:
        fix = _("Did you mean {name}?", name=near[0]) if near else help_hint(ctx)
    return UsageError(_("There is no option {name}.", name=name), fix=fix)


def reworded(error: Any) -> UsageError:
    """One of the parser's own errors, which bypass gettext, as ours."""
    fix = help_hint(getattr(error, "ctx", None))
    param = getattr(error, "param", None)
    name = "" if not param else param.opts[0] if param.opts[0][0] == "-" else _placeholder(param)
    match type(error).__name__:
        case "NoSuchOption":
            return _no_such_option(error.option_name, error.possibilities, error.ctx)
        case "BadOptionUsage" if "requires" in error.message:
            message = _("{name} needs a value.", name=error.option_name)
        case "BadOptionUsage":
            message = _("{name} takes no value.", name=error.option_name)
        case "MissingParameter":
            message = _("{name} is missing.", name=name)
        case _:
            return UsageError(error.message, key=name, fix=fix)
    return UsageError(message, fix=fix)
