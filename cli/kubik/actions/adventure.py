"""Beginning and closing an adventure, going from scene to scene, and reading aloud."""

from dataclasses import replace
from typing import NamedTuple

from kubik.actions.adventure_events import AdventureBegan, AdventureClosed, ReadAloud, SceneShown
from kubik.actions.offers import offer_scene_steps
from kubik.actions.party import SetParty
from kubik.core import limits
from kubik.core.errors import KubikError, UsageError
from kubik.core.i18n import _, ngettext
from kubik.core.names import shorten_text
from kubik.markdown.adventure import Adventure, Scene
from kubik.markdown.scene_content import read_scene_content
from kubik.queries.adventures import FoundAdventure, find_adventure, require_open_adventure
from kubik.queries.offers import find_offer_of
from kubik.queries.scenes import find_scene, require_current_scene
from kubik.storage.files import CAMPAIGN
from kubik.storage.files.adventure_state import Bookmark, Offer
from kubik.storage.locating import READY_MADE_PARTY
from kubik.workspace.adventure_cards import read_adventure_cards
from kubik.workspace.workspace import Workspace


class BeginAdventure(NamedTuple):
    """Opens an adventure at its first scene. If it is open already, what was done stays done.

    If it `takes_ready_made`, four ready-made heroes join the party.
    """

    name: str
    takes_ready_made: bool = False

    def apply_to(self, work: Workspace) -> None:
        found = find_adventure(self.name, work)
        if self.takes_ready_made:
            SetParty(READY_MADE_PARTY, add=True).apply_to(work)
        campaign = work.load(CAMPAIGN)
        if campaign.adventure.file != found.label:
            work.save(CAMPAIGN, campaign._replace(adventure=Bookmark(found.label), offers=()))
        work.emit(None, AdventureBegan(found.label, found.adventure))
        _enter_scene(found.adventure.scenes[0], found, work)


class CloseAdventure(NamedTuple):
    """Forgets the open adventure, even one whose file is gone. The party stays where it is."""

    def apply_to(self, work: Workspace) -> None:
        campaign = work.load(CAMPAIGN)
        if not campaign.adventure.file:
            raise KubikError(_("No adventure is open."))
        offers = tuple(offer for offer in campaign.offers if not offer.scene)
        work.save(CAMPAIGN, campaign._replace(adventure=Bookmark(), offers=offers))
        work.emit(None, AdventureClosed(campaign.adventure.file))


class GoToScene(NamedTuple):
    """Takes the party to a scene or, with no `name`, shows the one that it is in."""

    name: str = ""

    def apply_to(self, work: Workspace) -> None:
        found = require_open_adventure(work)
        if self.name:
            _enter_scene(find_scene(self.name, found.adventure, work), found, work)
            return
        scene = require_current_scene(found.adventure, work)
        _follow_renaming(scene, work)
        _show_scene(scene, found, work)


def _enter_scene(scene: Scene, found: FoundAdventure, work: Workspace) -> None:
    campaign = work.load(CAMPAIGN)
    place = _name_place(scene, found.adventure)
    has_moved = (campaign.adventure.scene, campaign.place) != (scene.name, place)
    bookmark = replace(campaign.adventure, scene=scene.name)
    work.save(CAMPAIGN, campaign._replace(adventure=bookmark, place=place))
    _show_scene(scene, found, work, place if has_moved else "")


def _name_place(scene: Scene, adventure: Adventure) -> str:
    name = scene.title or scene.name
    place = name if name == adventure.title else f"{adventure.title}: {name}"
    return shorten_text(place, limits.NAME_LENGTH)


def _follow_renaming(scene: Scene, work: Workspace) -> None:
    """Carries what is remembered of the party's scene over to its heading, if that has changed."""
    campaign = work.load(CAMPAIGN)
    old_name = campaign.adventure.scene
    if old_name != scene.name:
        old_offer = find_offer_of(old_name, campaign) if old_name else None
        offers = tuple(
            replace(offer, scene=scene.name) if offer is old_offer else offer
            for offer in campaign.offers
        )
        bookmark = replace(campaign.adventure, scene=scene.name)
        work.save(CAMPAIGN, campaign._replace(adventure=bookmark, offers=offers))


def _show_scene(scene: Scene, found: FoundAdventure, work: Workspace, place: str = "") -> None:
    """Offers the scene's steps just as they are shown, whatever becomes of the file later."""
    content = read_scene_content(scene, found.adventure)
    if len(content.steps) > limits.STEPS_ON_OFFER:
        cause = _("A scene has at most {n} steps.", n=limits.STEPS_ON_OFFER)
        raise KubikError(cause, file=found.label, line=scene.line)
    numbered = enumerate(content.steps, 1)
    alternatives = tuple(number for number, step in numbered if step.is_alternative)
    offer = Offer(scene.name, tuple(step.text for step in content.steps), alternatives)
    cards = {}
    if any(passage.kind == "card" for passage in content.passages):
        cards = {card.line: card.name for card in read_adventure_cards(found.document.text).cards}
    following = found.adventure.find_following(scene)
    steps = offer_scene_steps(offer, work)
    work.emit(None, SceneShown(scene, content, steps, cards, following, place))


class ReadToPlayers(NamedTuple):
    """Shows the scene's read-aloud texts, or that of this `number`, and keeps them as shown."""

    number: int | None = None

    def apply_to(self, work: Workspace) -> None:
        adventure = require_open_adventure(work).adventure
        scene = require_current_scene(adventure, work)
        texts = read_scene_content(scene, adventure).read_aloud
        if not texts:
            raise KubikError(_("This scene has nothing to read aloud."))
        if self.number and self.number > len(texts):
            raise UsageError(
                ngettext(
                    "This scene has only {n} text to read aloud.",
                    "This scene has only {n} texts to read aloud.",
                    len(texts),
                )
            )
        _show_to_players([texts[self.number - 1]] if self.number else texts, work)


class ClearReading(NamedTuple):
    """Forgets which text was shown to the players."""

    def apply_to(self, work: Workspace) -> None:
        _show_to_players([], work)


def _show_to_players(texts: list[str], work: Workspace) -> None:
    campaign = work.load(CAMPAIGN)
    bookmark = replace(campaign.adventure, read_aloud="\n\n".join(texts))
    if bookmark != campaign.adventure:
        work.save(CAMPAIGN, campaign._replace(adventure=bookmark))
    work.emit(None, ReadAloud(bookmark.scene, texts))
