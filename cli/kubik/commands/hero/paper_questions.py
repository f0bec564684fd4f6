"""The questions of `hero new --paper`: whatever the flags have not said."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeVar

from kubik.commands.hero.dialogue import Dialogue
from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _
from kubik.core.numerals import parse_whole
from kubik.el5.creation.new_hero import Wishes
from kubik.el5.creation.paper_hero import Paper, parse_gauge, parse_mastery
from kubik.el5.creation.typed_lists import count_without_dice, split_skills
from kubik.el5.items import money
from kubik.el5.items.list_tokens import split_words
from kubik.el5.items.lists import ListEntry, parse_list
from kubik.el5.rulebook import Rulebook
from kubik.el5.terms import POOLS, STATS

T = TypeVar("T")


def ask_for_paper_hero(wishes: Wishes, paper: Paper, rules: Rulebook) -> tuple[Wishes, Paper]:
    """Returns what the flags have said, with the player's answers for all the rest."""
    dialogue = Dialogue()
    dialogue.tell(_("“back” returns to the last question."), "dim")
    return dialogue.run(partial(_PaperQuestions(dialogue, rules).ask_all, wishes, paper))


class _PaperQuestions(NamedTuple):
    dialogue: Dialogue
    rules: Rulebook

    def ask_all(self, wishes: Wishes, paper: Paper) -> tuple[Wishes, Paper]:
        rules = self.rules
        race = wishes.race or self._ask_for_id(_("Race"), "race")
        role = wishes.role or self._ask_for_id(_("Role"), "role")
        alignment = wishes.alignment or self._ask_for_id(_("Alignment"), "alignment")
        self.dialogue.tell()
        stats = self._ask_for_stats()
        self.dialogue.tell(
            _(
                "Enter skips a line. A pool is 90 or 70/90. Lists have commas: sword 6/2/expert, "
                "bow 2."
            ),
            "dim",
        )
        pools = {
            pool: paper.pools.get(pool) or self._ask_for_text(rules.name("pool", pool), parse_gauge)
            for pool in POOLS
        }
        xp = self._ask_for_xp() if paper.xp is None else paper.xp
        skills = wishes.skills or self._ask_for_list(_("skills"), "skill", self._parse_skills)
        spells = wishes.spells or self._ask_for_list(
            _("spells and techniques"), "feat", self._parse_feats
        )
        items = paper.items or self._ask_for_list(_("things"), "ware", self._parse_things)
        parse_coins = partial(money.parse_coins, rules=rules)
        coins = paper.coins or self._ask_for_text(_("money"), parse_coins)
        wishes = wishes._replace(
            race=race, role=role, alignment=alignment, skills=skills, spells=spells
        )
        return wishes, Paper(stats, pools, xp, coins, items)

    def _ask_for_id(self, question: str, kind: str) -> str:
        """Offers all the ids of one kind, with the first as the default."""
        names = self.rules.vocabularies[kind].names
        return self.dialogue.choose(question, names, next(iter(names)))

    def _ask_for_stats(self) -> str:
        """Returns the characteristics as `--stats` would give them."""
        parse_stat = partial(_parse_number, 1, limits.STAT)
        labels = [self.rules.name("stat", stat) for stat in STATS]
        return ",".join(str(self.dialogue.ask(f"{label}:", parse_stat)) for label in labels)

    def _ask_for_xp(self) -> int | None:
        answer = self._ask_for_text(_("xp"), partial(_parse_number, 0, limits.NUMBER))
        return parse_whole(answer) if answer else None

    def _ask_for_text(self, label: str, check: Callable[[str], object]) -> str | None:
        """Returns an answer to which `check` raises no error, as it was typed, or None for none."""

        def parse_answer(answer: str) -> str | None:
            if not answer:
                return None
            check(answer)
            return answer

        return self.dialogue.ask(f"{label}:", parse_answer)

    def _ask_for_list(self, label: str, kind: str, parse: Callable[[str], list[T]]) -> list[T]:
        """Asks for a list, where Tab offers the names of this kind."""
        return self.dialogue.ask(f"{label}:", parse, self.rules.vocabularies[kind].names)

    def _parse_skills(self, answer: str) -> list[str]:
        skills = split_skills(answer)
        for skill in skills:
            parse_mastery(skill, self.rules)
        return skills

    def _parse_feats(self, answer: str) -> list[str]:
        known = self.rules.vocabularies["feat"]
        entries = parse_list(split_words(answer), self.rules, known, with_money=False)
        return [known.get_inflected(entry.name) or known.find(entry.name) for entry in entries]

    def _parse_things(self, answer: str) -> list[ListEntry]:
        """Reads a list of things, which need not be in the shop."""
        entries = parse_list(split_words(answer), self.rules)
        count_without_dice(entries, self.rules)
        return entries


def _parse_number(low: int, high: int, answer: str) -> int:
    number = parse_whole(answer)
    if number is None or not low <= number <= high:
        raise UsageError(_("Give a number from {low} to {high}.", low=low, high=high))
    return number
