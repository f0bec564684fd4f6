"""The records and the postal games in a folder."""

from pathlib import Path
from typing import Literal, NamedTuple

from kubik.core.advice import advise, suggest_command
from kubik.core.endings import FightResult
from kubik.core.errors import KubikError, flatten_errors
from kubik.core.i18n import _
from kubik.queries.records import translate_fighter_name
from kubik.storage.files import BATTLE
from kubik.storage.files.fights import Script, parse_script
from kubik.storage.locating import list_toml_files, read_file
from kubik.storage.paths import TOP_FOLDER, path_text
from kubik.workspace.files import Files


class FightFile(NamedTuple):
    file: str
    script: Script

    @property
    def is_postal(self) -> bool:
        return self.script.post is not None

    @property
    def is_record(self) -> bool:
        """Whether it is a fight that was begun, and no script."""
        return bool(self.script.id) and (self.script.outcome is not None or self.is_postal)

    @property
    def result(self) -> FightResult:
        return self.script.outcome.result if self.script.outcome else "unfinished"

    @property
    def rounds(self) -> int:
        return self.script.outcome.rounds if self.script.outcome else 0

    @property
    def can_be_resumed(self) -> bool:
        return self.result == "unfinished" and not self.is_postal

    @property
    def awaited(self) -> Literal["you", "friend"] | None:
        """Who is to write next, in a postal game that goes on."""
        if self.result != "unfinished" or not isinstance(self.script.post, dict):
            return None
        return "friend" if self.script.post.get("waiting") else "you"

    @property
    def shown_names(self) -> dict[str, str]:
        """The fighters' names in the user's language, by their names in the record."""
        return {
            each.name or each.card: translate_fighter_name(each) for each in self.script.fighters
        }


def require_fight_file(typed: str, work: Files) -> FightFile:
    """Reads the user's record or postal game. A script that was never played is refused."""
    path = work.find_file(typed)
    if path is None:
        fix = advise(_("See the fights: {command}"), command=suggest_command("fights"))
        raise KubikError(_("There is no such file or folder."), fix=fix, file=typed)
    found = FightFile(path_text(path), parse_script(read_file(path, work.root)))
    if not found.is_record:
        raise KubikError(_("This is a script, not the record of a fight."), file=found.file)
    return found


def list_fight_files(work: Files) -> list[FightFile]:
    """Returns the folder's fights: the unfinished first, and among those alike the newest first.

    A fight's file that is damaged gets a warning. Any other file is passed over.
    """
    paths = [path for path in list_toml_files(TOP_FOLDER, work.root) if path != BATTLE.path]
    paths.sort(key=lambda path: _find_saving_time(work.root / path), reverse=True)
    fights = []
    for path in paths:
        try:
            fight = _read_if_fight(path, work.root)
        except KubikError as error:
            work.warn(flatten_errors(error)[0])
            continue
        if fight and fight.is_record:
            fights.append(fight)
    return sorted(fights, key=lambda each: each.result != "unfinished")


def _read_if_fight(path: Path, root: Path) -> FightFile | None:
    """Returns the file's script or record. Raises only for one that lists fighters."""
    try:
        source = read_file(path, root)
    except KubikError:
        return None
    try:
        return FightFile(source.label, parse_script(source))
    except KubikError:
        if "[[fighters]]" in source.text.content:
            raise
        return None


def _find_saving_time(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
