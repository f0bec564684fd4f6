"""The one parser of lists of things and money: `12 ecu, 2 garnets, rations*5 and living water`.

Commas and "and" part the entries. Within an entry, known names need no comma between them, and
words that are not known stay together as one new name. What can be read in two ways is refused.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from kubik.core import limits
from kubik.core.errors import UsageError
from kubik.core.i18n import _, format_thousands
from kubik.core.names import Vocabulary, shorten_text
from kubik.el5.items.list_tokens import ListToken, cut_into_tokens, join_tokens
from kubik.el5.rulebook import Rulebook

Tokens = Sequence[ListToken]

_MOST_WORDS = 400
_MOST_WORDS_IN_A_NAME = 12
# These coins also describe things: `2 gold rings` are no money.
_DESCRIBING_COINS = ("gold",)
_NUMBER_AND_WORD = re.compile(r"(?P<number>[0-9]+)(?P<word>[^\W\d]+)")


class ListEntry(NamedTuple):
    """One thing or sum of a list.

    `name` is as it was typed. `amount` is a number or a roll, and empty if none was given. For
    money, `coin` is the id of the coin.
    """

    name: str
    amount: str = ""
    coin: str | None = None


def parse_list(
    words: Sequence[str],
    rules: Rulebook,
    known: Vocabulary | None = None,
    loosely: bool = False,
    with_money: bool = True,
) -> list[ListEntry]:
    """Returns the entries of a list. A word with spaces in it was quoted.

    The names that are `known` are by default the shop's, in any number and case; `loosely`, some
    words of a name will do. A number that stands all alone is so many of the smallest coins.
    """
    if sum(len(word.split()) + word.count(",") for word in words) > _MOST_WORDS:
        raise UsageError(_("A list has at most {n} words.", n=_MOST_WORDS))
    if any(len(part) > limits.NAME_LENGTH for word in words for part in word.split()):
        raise UsageError(_("A name has from 1 to {n} characters.", n=limits.NAME_LENGTH))
    parser = _ListParser(rules, known or rules.vocabularies["ware"], loosely, with_money)
    entries = parser.parse(words)
    for entry in entries:
        _check_amount(entry)
    return entries


class _ListParser(NamedTuple):
    rules: Rulebook
    known: Vocabulary
    loosely: bool
    with_money: bool

    def parse(self, words: Sequence[str]) -> list[ListEntry]:
        tokens = self._fuse_known_names(self._read_tokens(words))
        if self.with_money and [token.kind for token in tokens] == ["amount"]:
            coins = self.rules.money.coins
            smallest = min(coins, key=lambda id: coins[id].worth)
            return [ListEntry("", tokens[0].amount, smallest)]
        entries = []
        for part in _split_at("comma", tokens):
            for phrase in self._split_at_and(part):
                entries += self._read_phrase(phrase)
        return entries

    # Names and coins

    def _is_known(self, text: str) -> bool:
        if self.loosely:
            return self.known.get_loosely(text) is not None
        return self.known.get_inflected(text) is not None

    def _is_inflected(self, text: str) -> bool:
        """Whether a known name is in a plural or a case, as it would be after a number."""
        return not self.known.get(text) and not self.known.find_with_words(text)

    def _find_coin(self, text: str) -> str | None:
        return self.rules.vocabularies["coin"].get_inflected(text) if self.with_money else None

    def _group_known_names(self, tokens: Tokens) -> list[str] | None:
        """Groups words into known names, the longest first. Returns None if any is left over."""
        names = []
        while tokens:
            for length in range(min(len(tokens), _MOST_WORDS_IN_A_NAME), 0, -1):
                if self._is_known(join_tokens(tokens[:length])):
                    break
            else:
                return None
            names.append(join_tokens(tokens[:length]))
            tokens = tokens[length:]
        return names

    def _group_around_names(self, tokens: Tokens) -> list[str]:
        """Returns each quoted name by itself, and the words between them as known or new names."""
        names = []
        for is_name, group in groupby(tokens, key=lambda token: token.kind == "name"):
            stretch = list(group)
            if is_name:
                names += [token.text for token in stretch]
            else:
                names += self._group_known_names(stretch) or [join_tokens(stretch)]
        return names

    # From words to tokens

    def _read_tokens(self, words: Sequence[str]) -> list[ListToken]:
        tokens: list[ListToken] = []
        bare: list[str] = []
        for word in words:
            name = word.strip().rstrip(",;")
            if len(name.split()) > 1 and self._is_quoted_name(name):
                tokens += [*cut_into_tokens(bare), ListToken("name", name)]
                bare = [word.strip().removeprefix(name)]
            else:
                for part in word.split():
                    bare += self._detach_coin(part)
        return tokens + cut_into_tokens(bare)

    def _detach_coin(self, word: str) -> list[str]:
        """Turns `4ecu` into `4` and `ecu`."""
        glued = _NUMBER_AND_WORD.match(word)
        if glued and self._find_coin(glued["word"]):
            return [glued["number"], word.removeprefix(glued["number"])]
        return [word]

    def _is_quoted_name(self, text: str) -> bool:
        """Whether quoted words are one name, as "Rope, frayed" is, and not a list in quotes."""
        if self._is_known(text):
            return True
        tokens = cut_into_tokens(text.split())
        if any(token.kind == "times" and token.text[0] in "*×" for token in tokens):
            return False
        parts = _split_at("comma", tokens)
        if len(parts) > 1 and any(part[0].kind == "amount" for part in parts):
            return False
        phrases = [phrase for part in parts for phrase in _split_at("and", part)]
        if any(self._counts_known_thing(phrase) for phrase in phrases):
            return False
        if len(parts) > 1:
            return not any(self._is_known(join_tokens(part)) for part in parts[1:])
        return not phrases or not all(self._is_known(join_tokens(each)) for each in phrases)

    def _counts_known_thing(self, phrase: Tokens) -> bool:
        """Whether the phrase has an amount, and only coins and known things besides."""
        runs = _split_at("amount", phrase)
        has_amount = any(token.kind == "amount" for token in phrase)
        return has_amount and all(
            self._find_coin(join_tokens(run)) or self._group_known_names(run) for run in runs
        )

    def _fuse_known_names(self, tokens: Tokens) -> list[ListToken]:
        """Makes one token of each known name that holds a comma, a number or "and"."""
        fused = []
        while tokens:
            length = self._measure_marked_name(tokens)
            if length:
                fused.append(ListToken("name", join_tokens(tokens[:length])))
            else:
                fused.append(tokens[0])
            tokens = tokens[length or 1 :]
        return fused

    def _measure_marked_name(self, tokens: Tokens) -> int:
        """Returns how many of the first tokens make such a name, or else 0."""
        for length in range(min(len(tokens), _MOST_WORDS_IN_A_NAME), 0, -1):
            span = tokens[:length]
            kinds = [token.kind for token in span]
            if set(kinds) <= {"word", "name"} or {kinds[0], kinds[-1]} & {"comma", "and"}:
                continue
            text = join_tokens(span)
            if self.known.get_inflected(text) or (kinds[0] == "word" and self._is_known(text)):
                return length
        return 0

    # From tokens to entries

    def _split_at_and(self, part: Tokens) -> list[Tokens]:
        """Splits at "and", except in a proper name such as `Sword of Fire and Ice`."""
        phrases = _split_at("and", part)
        is_capitalised = part[0].text[:1].isupper()
        is_plain_text = all(token.kind in ("word", "and") for token in part)
        if is_capitalised and is_plain_text and not any(map(self._group_known_names, phrases)):
            return [[ListToken("name", join_tokens(part))]]
        return phrases

    def _read_phrase(self, phrase: Tokens) -> list[ListEntry]:
        """Reads what stands between two commas. A sum, or a count with a star, ends a thing."""
        entries = []
        start = 0
        at = 0
        while at < len(phrase):
            token = phrase[at]
            money = self._match_money(phrase[at:], is_first=at == start)
            if money:
                entries += [*self._read_things(phrase[start:at]), money]
                start = at = at + 1 + len(money.name.split())
            elif token.kind == "times":
                entries += self._read_starred(phrase[start:at], token)
                start = at = at + 1
            else:
                at += 1
        return entries + self._read_things(phrase[start:])

    def _match_money(self, tokens: Tokens, is_first: bool) -> ListEntry | None:
        """Returns the sum that the tokens begin with, if they do."""
        if tokens[0].kind != "amount":
            return None
        words = _take_words(tokens[1:])
        for length in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
            name = join_tokens(words[:length])
            coin = self._find_coin(name)
            if not coin:
                continue
            rest = words[length:]
            if rest and coin in _DESCRIBING_COINS:
                return None
            if rest and rest[0].kind != "name" and not self._group_known_names(rest):
                if is_first:
                    raise _two_readings_error([tokens[0], *words])
                return None
            return ListEntry(name, tokens[0].amount, coin)
        return None

    def _read_starred(self, tokens: Tokens, times: ListToken) -> list[ListEntry]:
        """Reads things of which the last has its count after a star."""
        entries = self._read_things(tokens)
        if not entries:
            raise _stray_amount_error(times)
        last = entries.pop()
        if last.amount:
            raise _two_readings_error([*tokens, times])
        return [*entries, ListEntry(last.name, times.amount, self._find_coin(last.name))]

    def _read_things(self, tokens: Tokens) -> list[ListEntry]:
        """Reads names with amounts before them or after them."""
        amounts = [token for token in tokens if token.kind == "amount"]
        runs = _split_at("amount", tokens)
        if not amounts:
            return self._count_run(tokens, "") if tokens else []
        if not runs:
            raise _stray_amount_error(amounts[0])
        leads = tokens[0].kind == "amount"
        trails = tokens[-1].kind == "amount"
        if len(amounts) == len(runs) and leads != trails:
            if leads or len(runs) > 1 or self._is_countable(runs[0]):
                return self._pair_up(runs, [amount.amount for amount in amounts])
            return [ListEntry(join_tokens(tokens))]
        has_two_in_a_row = leads and tokens[1].kind == "amount"
        if not has_two_in_a_row and not all(map(self._is_countable, runs)):
            # The numbers inside are part of a name: `2 keys to room 12`, `ring of 3 wishes`.
            if leads:
                return [ListEntry(join_tokens(tokens[1:]), amounts[0].amount)]
            return [ListEntry(join_tokens(tokens))]
        are_between = not leads and not trails and len(amounts) == len(runs) - 1
        if are_between and all(self._is_inflected(run[0].text) for run in runs[1:]):
            return self._pair_up(runs, ["", *(amount.amount for amount in amounts)])
        raise _two_readings_error(tokens)

    def _is_countable(self, run: Tokens) -> bool:
        """Whether a number beside these words is a count, and cannot be part of a name."""
        is_one_name = [token.kind for token in run] == ["name"]
        return is_one_name or bool(
            self._find_coin(join_tokens(run)) or self._group_known_names(run)
        )

    def _pair_up(self, runs: Sequence[Tokens], amounts: Sequence[str]) -> list[ListEntry]:
        entries = []
        for run, amount in zip(runs, amounts, strict=True):
            entries += self._count_run(run, amount)
        return entries

    def _count_run(self, run: Tokens, amount: str) -> list[ListEntry]:
        """Returns the things of some words with no number among them.

        The amount counts each, as in `2 rope torch`. In `2 torches rope` the grammar says that
        it counts only the first.
        """
        text = join_tokens(run)
        coin = self._find_coin(text) if amount else None
        if coin:
            return [ListEntry(text, amount, coin)]
        names = self._group_known_names(run) or self._group_around_names(run)
        if self._is_inflected(names[0]):
            return [ListEntry(name, amount if self._is_inflected(name) else "") for name in names]
        return [ListEntry(name, amount) for name in names]


def _split_at(kind: str, tokens: Tokens) -> list[Tokens]:
    """Returns the stretches between the tokens of this kind, without the empty ones."""
    stretches: list[list[ListToken]] = [[]]
    for token in tokens:
        if token.kind == kind:
            stretches.append([])
        else:
            stretches[-1].append(token)
    return [stretch for stretch in stretches if stretch]


def _take_words(tokens: Tokens) -> Tokens:
    """Returns the tokens before the first amount."""
    for at, token in enumerate(tokens):
        if token.amount:
            return tokens[:at]
    return tokens


def _check_amount(entry: ListEntry) -> None:
    """Refuses a number that is not whole, or is out of range. A roll is checked when it is made."""
    if not re.fullmatch(r"[-−]?[0-9.,]+", entry.amount):
        return
    lowest = 0 if entry.coin else 1
    if not entry.amount.isdigit() or not lowest <= int(entry.amount) <= limits.NUMBER:
        raise UsageError(
            _("“{text}” is not a count.", text=shorten_text(entry.amount)),
            fix=_(
                "Give a number from {low} to {high}.",
                low=lowest,
                high=format_thousands(limits.NUMBER),
            ),
        )


def _two_readings_error(tokens: Tokens) -> UsageError:
    return UsageError(
        _("“{text}” can be read in two ways.", text=shorten_text(join_tokens(tokens))),
        fix=_("Put commas between things, and quotes around a name that holds a number."),
    )


def _stray_amount_error(token: ListToken) -> UsageError:
    return UsageError(
        _("“{text}” counts nothing in this list.", text=shorten_text(token.text)),
        fix=_("Write it like this: {example}", example=_("12 ecu, 2 garnets, living water")),
    )
