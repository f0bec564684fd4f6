"""The page in a real browser, at the sizes of a television and of a phone."""

import pytest

from tests.screen.serving import find_browser, launch_browser
from tests.support import hero_card, monster, write

if not find_browser():
    reason = "the players' page is not tested: install Chromium, or name it in KUBIK_BROWSER"
    pytest.skip(reason, allow_module_level=True)

from playwright.sync_api import expect, sync_playwright

pytestmark = pytest.mark.slow
TELEVISION = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 640}
MARKUP = "<img src=x onerror=document.title=1>&amp<b>"
expect.set_options(timeout=20_000)


@pytest.fixture
def open_page():
    """Opens pages. A script's error, or a request to any other address, fails the test."""
    faults = []

    def open_at(screen, size=TELEVISION):
        page = browser.new_page(viewport=size)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(screen.url) or faults.append(r.url))
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        page.goto(screen.url)
        page.wait_for_selector("main")
        return page

    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        yield open_at
        browser.close()
    assert faults == []


def overflow(page):
    """How many pixels the page is too wide, and too tall."""
    root = "document.documentElement"
    return page.evaluate(f"[{root}.scrollWidth - innerWidth, {root}.scrollHeight - innerHeight]")


def test_a_battle_is_followed_turn_by_turn(kubik, serve, open_page):
    page = open_page(serve())
    expect(page.locator("main")).to_contain_text("The heroes are on their way.")
    hero_card(), hero_card("Al")
    monster("ogre", time_factor=300, damage=7, life=9)
    kubik("party bo al")
    expect(page.locator(".hero .name")).to_have_text(["Bo", "Al"])
    kubik("battle start ogre --manual")
    expect(page.locator(".now strong")).to_have_text("Bo")
    expect(page.locator(".next")).to_contain_text("Al › ogre")
    expect(page.locator(".acting .name")).to_have_text("Bo")
    expect(page.locator(".foes .health")).to_have_text("unhurt●●●")
    kubik("battle do 18 3")
    expect(page.locator(".now strong")).to_have_text("Al")
    expect(page.locator(".foes .health")).to_have_text("hurt●●○")
    while kubik.json("battle")["turn"] != "ogre":
        kubik("battle do pass")
    expect(page.locator(".acting .name")).to_have_text("ogre")
    life = kubik.json("battle do al 18")["fighters"][1]["life"]
    al = page.locator(".hero", has_text="Al")
    expect(al.locator(".change")).to_have_text("−7")
    expect(al.locator(".life b")).to_have_text(str(life))
    expect(page.locator(".blow")).to_have_text(["ogre → Al−7", "Bo → ogre−3"])
    kubik("hero condition al poisoned --rounds 3"), kubik("hero damage ogre 6")
    expect(al.locator(".chip")).to_have_text("poisoned 3")
    expect(page.locator(".verdict")).to_have_text("Victory for Bo, Al.")
    kubik("battle end")
    expect(page.locator(".turn")).to_have_count(0)


def test_a_phone_remembers_its_hero_and_shows_the_live_sheet(kubik, serve, open_page, monkeypatch):
    monkeypatch.setenv("KUBIK_LANG", "ru")
    kubik("party рагна эльвин")
    page = open_page(serve(), PHONE)
    page.get_by_text("Эльвин").click()
    page.reload()
    expect(page.locator("h1")).to_have_text("Эльвин")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    staff = kubik.json("hero show эльвин")["strikes"][0]["damage_by_face"]
    by_face = page.locator("table", has_text="к6: 1").locator("tr", has_text="посох")
    expect(by_face.locator("td")).to_have_text(["посох", *map(str, staff)])
    kubik("hero give эльвин верёвка"), kubik("battle start эльвин vs крыса --ambush party")
    expect(page.locator("dl")).to_contain_text("верёвка")
    expect(page.locator(".now")).to_contain_text("Ваш ход!")
    assert overflow(page)[0] == 0
    page.get_by_role("button", name="Стол").click()
    expect(page.locator(".hero")).to_have_count(2)


def test_what_is_read_aloud_is_large_and_can_be_taken_away(kubik, serve, open_page):
    write("crypt.md", "# Gate\n\n> Rusty bars.\n>\n> A cold wind.\n")
    kubik("adventure crypt")
    page = open_page(serve())
    kubik("read")
    expect(page.locator(".reading p")).to_have_text(["Rusty bars.", "A cold wind."])
    size = page.locator(".reading").evaluate("node => getComputedStyle(node).fontSize")
    assert float(size.removesuffix("px")) >= TELEVISION["height"] / 20
    kubik("read --clear")
    expect(page.locator(".reading")).to_have_count(0)


def test_a_text_read_in_a_battle_comes_before_the_fighters(kubik, serve, open_page):
    write("crypt.md", "# Gate\n\n> Rusty bars.\n\nLater:\n\n> The roof falls.\n")
    kubik.play("party pip", "adventure crypt", "read 1", "battle rat")
    page = open_page(serve(), PHONE)
    expect(page.locator(".company + .reading")).to_have_text("Rusty bars.")
    kubik("read 2")
    expect(page.locator(".turn + .reading")).to_have_text("The roof falls.")


def test_a_page_says_that_the_server_is_gone_and_recovers(kubik, serve, open_page):
    kubik("party pip")
    screen = serve()
    page = open_page(screen)
    screen.stop()
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    expect(page.locator(".hero .name")).to_have_text("Pip")
    kubik("day 7")
    again = serve(port=screen.port)
    expect(page.locator(".time")).to_have_text("Day 7")
    expect(page.locator("#trouble")).to_be_hidden()
    again.stop(), serve("--new-address", port=screen.port)
    expect(page.get_by_role("alert")).to_contain_text("Ask the game master for the new one.")


def test_markup_in_names_and_texts_stays_text(kubik, serve, open_page):
    hero_card(), monster("ogre", time_factor=1)
    write("crypt.md", f"# Gate\n\n> `{MARKUP}`\n")
    kubik("party bo"), kubik("adventure crypt"), kubik("read")
    for card in ("bo", "ogre"):
        kubik(["hero", "set", card, f"name={card}{MARKUP}"])
    kubik(["hero", "condition", "bo", MARKUP]), kubik(["hero", "give", "bo", MARKUP, "--force"])
    kubik(["quest", MARKUP]), kubik(["loot", MARKUP])
    kubik("battle start ogre"), kubik("battle do 18")
    page = open_page(serve(), PHONE)
    places = [".now", ".next", ".hero .name", ".chip", ".foes", ".blow", ".reading"]
    for place in (*places, ".quests", ".stash"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    assert (page.locator("img").count(), overflow(page)[0]) == (0, 0)
    page.locator(".hero").click()
    for place in ("h1", "#sheet-tab", ".alarm", "dl"):
        expect(page.locator(place)).to_contain_text(MARKUP)
    assert (page.locator("img").count(), overflow(page)[0]) == (0, 0)
    assert page.title() == f"bo{MARKUP} · Enchanted Land"


def test_a_large_battle_fits_a_television(kubik, serve, open_page):
    kubik("adventure bell --ready-made"), kubik("read")
    kubik("battle start 12 goblins chief --seed 1")
    assert overflow(open_page(serve())) == [0, 0]
