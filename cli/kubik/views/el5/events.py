"""The events of Enchanted Land, in words and as JSON."""

from typing import Any

from kubik.el5 import events, money
from kubik.el5.card import Condition, Item, is_plain_ware, item_name
from kubik.el5.sums import Sum
from kubik.fields import BaseCard
from kubik.i18n import _, ngettext
from kubik.views.el5.arithmetic import inline, span_text
from kubik.views.el5.descriptions import condition_text
from kubik.views.events import Narrator
from kubik.views.plain import number, signed


class El5Narrator(Narrator):
    def json(self, event: Any) -> dict[str, Any]:
        def plain(value: object) -> object:
            if isinstance(value, list):
                return [*map(plain, value)]
            if isinstance(value, Item):
                return value.id if is_plain_ware(value, self.library.el5) else value.name
            return value.total if isinstance(value, Sum) else value

        return {key: plain(value) for key, value in event._asdict().items()}

    def brief(self, event: object, card: BaseCard | None) -> str:
        rules = self.library.el5
        match event:
            case events.Bought(item):
                return _("buys {thing}", thing=item_name(item, rules))
            case events.Sold(item):
                return _("sells {thing}", thing=item_name(item, rules))
            case events.Received(coins, item):
                if item:
                    return _("gets {thing}", thing=item_name(item, rules))
                return _("gets {coins}", coins=money.in_coins(coins, rules))
            case events.Paid(coins):
                return _("pays {coins}", coins=money.in_coins(coins, rules))
            case events.Rested():
                return _("rests")
            case events.Ate():
                return ""
        return self.words(event, card)

    def words(self, event: object, card: BaseCard | None) -> str:
        rules = self.library.el5
        match event:
            case events.Bought(item, count, price):
                paid = money.in_coins(count * price, rules)
                return f"{item_name(item, rules)}: {count} × {price} = {paid}"
            case events.Sold(item, count, price, percent, coins):
                share = f" × {percent.total}%" if percent else ""
                share += f" [{inline(percent)}]" if percent and len(percent.lines) > 1 else ""
                paid = money.in_coins(coins, rules)
                return f"{item_name(item, rules)}: {count} × {price}{share} = {paid}"
            case events.Paid(coins, Sum() as fees):
                paid = money.in_coins(coins, rules)
                return _("fee: {parts} = {coins}", parts=inline(fees), coins=paid)
            case events.Received(item=Item(kind="armor", slot="")):
                return _("With no --slot or --like, this is worn over all other armour.")
            case events.Afflicted(name, rounds) if all(
                c.name != name for c in getattr(card, "conditions", ())
            ):
                # It has run out already, so the card's changes will not tell of it.
                return condition_text(Condition(name, rounds), rules)
            case events.Looted(coins, items):
                found = [money.in_coins(coins, rules)] * bool(coins)
                return _(
                    "Loot: {things}.",
                    things=", ".join([*found, *(item_name(i, rules) for i in items)]),
                )
            case events.Used(item, on, healed, restored):
                used = _("uses {thing}", thing=item_name(item, rules))
                gains = "".join(f", +{gain}" for gain in (healed, restored) if gain)
                return used + f" → {on}" * bool(on) + gains
            case events.CastSpell(id, on, healed):
                spell = rules.spells.get(id)
                cast = _("casts {spell}", spell=spell.name if spell else id)
                cast += f" → {', '.join(on)}" * bool(on) + f", +{healed}" * bool(healed)
                has_numbers = spell and (any(spell.damage) or spell.inflicts or spell.cures)
                return (
                    f"{cast}. {spell.about}" if spell and spell.about and not has_numbers else cast
                )
            case events.Ate(item):
                return _("eats {thing}", thing=item_name(item, rules))
            case events.Trained(purse, teachers, gear):
                return _(
                    "For the level: {purse} coins. Spent on teachers: {teachers}; on gear: {gear}.",
                    purse=purse, teachers=teachers, gear=gear,
                )  # fmt: skip
            case events.Checked(stat, skill, need, total, tries, successes):
                helps = (rules.name(k, id) for k, id in (("stat", stat), ("skill", skill)) if id)
                check = _(
                    "a check of {what}, need {need}", what=", ".join(helps), need=number(need)
                )
                if tries > 1:
                    return f"{check}. " + _(
                        "Successes: {successes} of {count}", successes=successes, count=tries
                    )
                return f"{check}: {number(total)}, {_('success') if successes else _('failure')}"
            case events.Rested(pool, missing, percent, restored):
                line = _(
                    "{pool}: {percent}% of the missing {missing} = {restored}",
                    pool=rules.name("pool", pool), percent=max(percent.total, 0),
                    missing=missing, restored=restored,
                )  # fmt: skip
                return line + f"; {inline(percent)}" * (len(percent.lines) > 1)
            case events.Earned(given, str(deed), alignment, percent, xp):
                weighed = f"{rules.name('deed', deed)}, {rules.name('alignment', alignment)}"
                return f"{weighed}: {given} × {number(percent)}% = {signed(xp)}"
            case events.PoolRaised(pool, face):
                return f"{rules.name('pool', pool)}: [{face}]"
            case events.Rerolled(times):
                return ngettext(
                    "The characteristics were rerolled {n} time to meet the minimums.",
                    "The characteristics were rerolled {n} times to meet the minimums.",
                    times,
                )
            case events.MoneyRolled(purse):
                paid = money.in_coins(purse.total, rules)
                return _("Money: {parts} = {coins}.", parts=inline(purse), coins=paid)
            case events.PoolRolled(pool, face, span, top):
                name = rules.name("pool", pool)
                rolled = top.lines[0]._replace(label=f"[{face}] → {span_text(span)}")
                parts = inline(Sum((rolled, *top.lines[1:])))
                return f"{name[:1].upper()}{name[1:]}: {parts} = {top.total}."
        return ""
