"""The shop's wares, shelf by shelf."""

from collections.abc import Iterable, Mapping
from typing import Any

from kubik.core.advice import advise, suggest_command
from kubik.core.i18n import _
from kubik.core.names import as_word
from kubik.el5.character.card import Hero
from kubik.el5.items.fitting import Fit, FittingRoom
from kubik.el5.items.trade import shelf_of
from kubik.el5.rulebook import Rulebook, Ware
from kubik.el5.terms import REACHES
from kubik.storage.tables.library import Library
from kubik.views.el5.arithmetic import span_text
from kubik.views.el5.descriptions import damage_text, list_powers, triple_text
from kubik.views.el5.shop_entries import entry_json, show_descriptions
from kubik.views.hints import WordAdvice
from kubik.views.number_text import format_number, format_signed
from kubik.views.plain import Part, keep_together, paragraph, print_json, say
from kubik.views.terminal import make_table, show_blocks

_SHELVES_TO_TRY_ON = ("weapons", "armor")
_SHELVES_WITH_EFFECTS = ("potions", "books")


def name_shelves() -> dict[str, str]:
    """Returns the title of each shelf, in the user's language."""
    return {
        "weapons": _("weapons"),
        "armor": _("armour"),
        "potions": _("potions"),
        "books": _("books"),
        "gems": _("valuables"),
        "gear": _("gear"),
        "food": _("food"),
    }


def show_shop(
    wares: Mapping[str, Ware],
    rules: Rulebook,
    hero: Hero | None = None,
    described: bool = False,
    word_advice: WordAdvice | None = None,
) -> None:
    """Prints the wares by shelves. Weapons and armour are tried on the `hero`, if there is one.

    With `word_advice`, it also says where the numbers can be read.
    """
    for shelf, title in name_shelves().items():
        on_shelf = {id: ware for id, ware in wares.items() if shelf_of(ware) == shelf}
        if not on_shelf:
            continue
        if shelf in _SHELVES_TO_TRY_ON:
            if hero:
                _show_fits(title, on_shelf, hero, rules)
            else:
                _show_numbers(title, list(on_shelf.values()), rules)
            if described:
                show_descriptions(on_shelf.values())
        elif described or shelf in _SHELVES_WITH_EFFECTS:
            _show_effects(title, on_shelf.values(), rules, described)
        else:
            _show_prices(title, on_shelf.values())
        say()
    if hero and any(shelf_of(ware) in _SHELVES_TO_TRY_ON for ware in wares.values()):
        purse = _("{name} has {coins} coins; * is dearer.", name=hero.shown_name, coins=hero.coins)
        worth = _("“In a fight” is the change in the damage dealt before falling.")
        paragraph(f"{purse} {worth}", "dim")
    if word_advice:
        table = suggest_command("rules", "show", as_word("shop", "лавка"))
        text = _("Prices are in coins. Most numbers are house values: {command}")
        paragraph(word_advice(advise(text, command=table)), "dim")


def _show_numbers(title: str, wares: list[Ware], rules: Rulebook) -> None:
    """Prints weapons or armour with their own numbers."""
    is_armor = wares[0].kind == "armor"
    number_headers = [_("AC")] if is_armor else [_("attack"), _("damage")]
    rows = []
    for ware in wares:
        if is_armor:
            numbers = [triple_text(ware.armor)]
        else:
            numbers = [format_signed(ware.attack), span_text(ware.damage)]
        time = format_number(ware.time_factor)
        rows.append([str(ware.name), str(ware.price), *numbers, time, _remarks_text(ware, rules)])
    headers = (title, _("price"), *number_headers, _("TF"), _("skill"))
    show_blocks(make_table(headers, rows, "<>>" + ">" * len(number_headers)))


def _remarks_text(ware: Ware, rules: Rulebook) -> str:
    """Returns the skill and the hands that a ware needs, and its powers."""
    remarks = []
    if ware.skill:
        remarks.append(rules.name("skill", ware.skill))
    if ware.two_handed:
        remarks.append(_("two hands"))
    return ", ".join(remarks + list_powers(ware, rules))


def _show_fits(title: str, wares: Mapping[str, Ware], hero: Hero, rules: Rulebook) -> None:
    """Prints the hero's numbers as they are now, and as they would be with each ware."""
    room = FittingRoom(hero, rules)
    rows = [_fit_row(_("now: {strike}", strike=room.now.strike.name), "", room.now)]
    rows += [_fit_row(str(ware.name), str(ware.price), room.fit(id)) for id, ware in wares.items()]
    headers = (title, _("price"), _("AC"), _("attack"), _("damage"), _("TF"), _("in a fight"))
    show_blocks(make_table(headers, rows, "<>>>>>>"))


def _fit_row(name: str, price: str, fit: Fit) -> list[Part]:
    return [
        name,
        price if fit.affordable else (f"{price}*", "dim"),
        triple_text(fit.armor_class),
        format_signed(fit.strike.attack.total),
        damage_text(fit.strike),
        format_number(fit.strike.time.total),
        _worth_part(fit),
    ]


def _worth_part(fit: Fit) -> Part:
    """Returns the change in the hero's worth in a fight, or why the ware cannot be used."""
    if fit.objections:
        return (_("lacks the skill"), "dim")
    if fit.is_too_heavy:
        return (_("too heavy"), "dim")
    change = round(100 * fit.worth) - 100
    text = f"{format_signed(change)}%" if change else ""
    return (text, "green" if change > 0 else "red")


def _show_effects(title: str, wares: Iterable[Ware], rules: Rulebook, described: bool) -> None:
    """Prints each ware with its powers. One that has none gets its description in any case."""
    rows = []
    for ware in wares:
        powers = ", ".join(list_powers(ware, rules))
        sentences = [powers]
        if described or not powers:
            sentences.append(str(ware.about or ""))
        rows.append((str(ware.name), str(ware.price), ". ".join(filter(None, sentences))))
    show_blocks(make_table((title, _("price"), ""), rows, "<><"))


def _show_prices(title: str, wares: Iterable[Ware]) -> None:
    prices = ", ".join(keep_together(f"{ware.name} {ware.price}") for ware in wares)
    paragraph(f"{title}: {prices}")


def _fit_json(fit: Fit) -> dict[str, Any]:
    return {
        "armor_class": dict(zip(REACHES, fit.armor_class, strict=True)),
        "with": fit.strike.id,
        "attack": fit.strike.attack.total,
        "damage": fit.strike.damage_range,
        "time_factor": fit.strike.time.total,
        "worth": round(fit.worth, 2),
        "usable": fit.is_usable,
        "affordable": fit.affordable,
    }


def _find_sources(library: Library) -> dict[object, dict[object, str]]:
    """Returns the source of each value in the shop's table, by the ware and then by the field."""
    sources: dict[object, dict[object, str]] = {}
    for value in library.tables.list_values("el5/shop"):
        id, field, *_rest = value.place
        sources.setdefault(id, {})[field] = value.source
    return sources


def print_wares_json(wares: Mapping[str, Ware], hero: Hero | None, library: Library) -> None:
    sources = _find_sources(library)
    room = FittingRoom(hero, library.el5) if hero else None
    items = []
    for id, ware in wares.items():
        shelf = shelf_of(ware)
        item = {**entry_json(id, ware), "shelf": shelf, "sources": sources[id]}
        if room:
            item["for"] = _fit_json(room.fit(id)) if shelf in _SHELVES_TO_TRY_ON else None
        items.append(item)
    print_json({"items": items})
