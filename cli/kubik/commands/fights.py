"""`kubik fights`."""

from kubik.commands.framework import command
from kubik.commands.options import Json
from kubik.commands.session import Session
from kubik.core.i18n import N_
from kubik.queries.fight_files import list_fight_files
from kubik.views.fight_list import fight_file_json, show_fight_files
from kubik.views.plain import print_json


@command(N_("List the records and postal games here, unfinished ones first."), "kubik fights")
def fights(session: Session, as_json: Json = False) -> None:
    found = list_fight_files(session.workspace())
    if as_json:
        print_json({"fights": [fight_file_json(each) for each in found]})
    else:
        show_fight_files(found, session.word_advice)
