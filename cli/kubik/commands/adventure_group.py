"""The subcommands of `kubik adventure`. The prompt lists them without loading any Markdown."""

from collections.abc import Mapping
from typing import ClassVar

from kubik.commands.framework import About, Context, Group
from kubik.core.i18n import N_


class AdventureGroup(Group):
    about = About(
        N_("Run an adventure that is written in Markdown."),
        ("kubik adventure", "kubik adventure crypt.md", "kubik adventure check crypt.md"),
        N_(
            "A heading begins a scene, a blockquote is read aloud, and a link to a heading is an "
            "exit. A code span that is a line of the prompt is a step, and a toml block that is a "
            "card is a monster. See also scene, step and read."
        ),
    )
    members: ClassVar[Mapping[str, str]] = {
        "open": "adventure:open_adventure",
        "list": "adventure:list_at_hand",
        "check": "adventure_check:check",
        "close": "adventure:close",
    }
    aliases: ClassVar[Mapping[str, str]] = {"проверить": "check"}
    default = "open"

    def parse_args(self, ctx: Context, args: list[str]) -> list[str]:
        is_name = bool(args) and args[0] not in (*self.members, *self.aliases, "--help")
        if is_name and not ctx.resilient_parsing:
            args = ["open", *args]
        return super().parse_args(ctx, args)
