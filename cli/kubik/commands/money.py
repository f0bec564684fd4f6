"""`kubik money`."""

from typing import Annotated

from kubik.commands.framework import command
from kubik.commands.options import Json, argument
from kubik.commands.session import Session
from kubik.core.i18n import N_
from kubik.el5.items import money as purse
from kubik.views.plain import print_json, say


@command(
    N_("Count money, and change it into the largest coins."),
    "kubik money 520",
    'kubik money "4 ecu 12 ranger"',
    details=N_("The coins are the talent, the ducat, the ecu, the ranger, the coin, and old gold."),
)
def money(
    session: Session,
    words: Annotated[list[str], argument(N_("AMOUNT"), N_("A number of coins, or coins by name."))],
    as_json: Json = False,
) -> None:
    rules = session.library.el5
    text = " ".join(words)
    coins = purse.parse_coins(text, rules)
    change = purse.make_change(coins, rules)
    if as_json:
        print_json({"coins": coins, "change": change})
        return
    for coin, count in purse.parse_amount(text, rules):
        if coin:
            worth = purse.coin_worth(coin, rules)
            say(f"{purse.format_coin_count(coin, count, rules)} × {worth} = {count * worth}")
    say((purse.format_coins(coins, rules), "bold"), " = ", purse.format_change(change, rules))
