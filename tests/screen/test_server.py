"""The address, the routes, and the screen's life in a shell and at the prompt."""

import json
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import ifaddr
import pytest
import segno

from kubik.screen.site import WAITING_PAGES
from tests.screen.serving import ask
from tests.support import WINDOWS, Screen, hero_card, process, snapshot, write

pytestmark = pytest.mark.slow


def find_urls(text):
    return re.findall(r"http://\S+/", text)


def is_listening(url):
    try:
        ask(url, "/")
    except ConnectionError:
        return False
    return True


@pytest.fixture
def adapters(monkeypatch):
    def pretend(*addresses):
        ips = [ifaddr.IP(address, 24, "net") for address in addresses]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("net", "net", ips)])

    return pretend


def test_without_the_token_every_answer_is_404(serve):
    screen = serve()
    token = screen.path.strip("/")
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", screen.url)
    wrong = ["/", "/state.json", f"/{token[:-1]}/", f"/{token}x/state.json", f"/x/{token}/"]
    wrong += [f"/{token.swapcase()}/", "/%D1%8F/", "/%ff/", f"/?{token}", "/static/screen.js"]
    for target in wrong:
        for method in ("GET", "HEAD", "POST", "OPTIONS"):
            assert ask(screen.url, target, method).status == 404, (method, target)
    assert ask(screen.url, "/", headers={"Host": "example.invalid"}).status == 404
    assert screen.get().status == 200


def test_a_foreign_host_is_refused(serve):
    screen = serve()
    for host in ("example.invalid", f"example.invalid:{screen.port}", "127.0.0.1.example.invalid"):
        for name in ("", "state.json"):
            assert screen.get(name, headers={"Host": host}).status == 400
    assert screen.get(headers={"Host": f"localhost:{screen.port}"}).status == 200


def test_no_route_writes_or_serves_a_file(kubik, serve):
    hero_card()
    kubik("party bo")
    write("screen.js", "MINE"), write("index.html", "MINE")
    files = snapshot()
    screen = serve()
    for name in ("", "state.json", "bo.toml", "screen.js"):
        for method in ("POST", "PUT", "PATCH", "DELETE"):
            assert screen.get(name, method=method, body=b"x").status == 405
    for name in ("bo.toml", "../bo.toml", "..%2Fsite.py", ".kubik/recent.log", "index.html", "."):
        assert screen.get(name).status == 404
    assert screen.get(str(Path("bo.toml").resolve()).lstrip("/")).status == 404
    assert b"MINE" not in screen.get("screen.js").body + screen.get().body
    assert snapshot() == files


def test_every_answer_has_a_strict_policy(serve):
    screen = serve()
    for answer in (screen.get(), screen.get("state.json"), ask(screen.url, "/")):
        policy = answer.getheader("Content-Security-Policy")
        assert policy.startswith("default-src 'none';")
        assert set(re.findall(r" ([^ ;]+)(?:;|$)", policy)) == {"'none'", "'self'"}
        assert answer.getheader("Referrer-Policy") == "no-referrer"


def test_an_unchanged_state_is_not_sent_again(kubik, serve):
    screen = serve()
    known = {"If-None-Match": screen.get("state.json").getheader("ETag")}
    assert screen.get("state.json", headers=known).status == 304
    kubik("day 2"), screen.state()
    assert screen.get("state.json", headers=known).status == 200


def test_waiting_pages_get_the_news_and_keep_nobody_else_waiting(kubik, serve):
    screen = serve()
    known = {"If-None-Match": screen.get("state.json").getheader("ETag")}
    with ThreadPoolExecutor(WAITING_PAGES + 1) as pool:
        pages = [
            pool.submit(screen.get, "state.json?wait", headers=known)
            for _page in range(WAITING_PAGES + 1)
        ]
        assert next(as_completed(pages)).result().status == 304
        assert screen.get().status == 200
        kubik("day 2")
    assert sorted(page.result().status for page in pages) == [200] * WAITING_PAGES + [304]


def test_a_folder_keeps_its_address_until_a_new_one_is_asked_for(serve):
    first = serve().path
    assert serve().path == first
    Path("other").mkdir()
    assert serve(cwd="other").path != first
    renewed = serve("--new-address")
    assert ask(renewed.url, first).status == 404
    assert serve().path == renewed.path


def test_an_address_that_cannot_be_saved_gets_a_warning(kubik, monkeypatch):
    monkeypatch.setenv("KUBIK_CACHE", str(write("file", "") / "cache"))
    assert "will be different next time" in kubik.play("screen 0")


def test_json_is_one_line_and_ctrl_c_ends_it(serve):
    if WINDOWS:
        pytest.skip("needs a Unix signal")
    screen = serve(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    screen.get()
    screen.process.send_signal(signal.SIGINT)
    rest, notice = screen.process.communicate(timeout=30)
    assert (screen.process.returncode, rest) == (0, b"")
    assert notice == b"Anybody at this computer who has the address can see the page.\n"


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = process("screen", "--port", str(port), text=True)
    assert refused.returncode == 1
    assert f"Port {port} is busy" in refused.stderr


def test_with_the_usual_port_busy_it_takes_another_and_says_so(kubik, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr("kubik.screen.network.USUAL_PORT", port)
        output = kubik.play("screen")
    assert f"Port {port} is busy, so the screen takes another." in output
    assert f":{port}/" not in find_urls(output)[0]


def test_lan_needs_a_network(kubik, adapters):
    adapters("127.0.0.1", "169.254.3.4")
    assert "on no network" in kubik.error("screen --lan")


def test_lan_prints_the_home_address_first_and_its_qr_code(kubik, adapters):
    adapters("10.8.0.2", "127.0.0.1", "192.168.1.15")
    output = kubik.play("screen phones 0")
    home, other = find_urls(output)
    assert home.startswith("http://192.168.1.15:") and other.startswith("http://10.8.0.2:")
    assert "Anybody on this network who has the address can see the page." in output
    dark = []
    for row in (line[2:] for line in output.splitlines() if "█" in line or "▀" in line):
        dark += [[sign in " ▄" for sign in row], [sign in " ▀" for sign in row]]
    expected = [list(map(bool, row)) for row in segno.make_qr(home).matrix_iter(border=2)]
    assert dark[:-1] == expected


def test_at_the_prompt_it_is_asked_for_twice_stopped_and_ends_with_the_prompt(kubik):
    output = kubik.play("экран 0", "экран", "экран стоп", "экран порт 0", flags="--lang ru")
    first, again, last = find_urls(output)
    assert first == again
    assert "Экран игроков выключен." in output
    assert not is_listening(first) and not is_listening(last)


def test_only_a_running_screen_can_be_stopped(kubik):
    assert "No screen is running" in kubik.error("screen --stop", code=2)


def test_it_never_writes_over_the_line_being_typed(kubik):
    hero_card()
    kubik("party bo")
    terminal = Screen("play")
    terminal.answer("kubik>", "screen 0")
    [url] = find_urls(terminal.until("kubik>"))
    path = "/" + url.split("/", 3)[3]
    terminal.complete("hel", "help")
    write("bo.toml", "[")
    for _time in range(300):
        state = json.loads(ask(url, f"{path}state.json").body)
        ask(url, "/nothing"), ask(url, path, headers={"Host": "example.invalid"})
    assert state["heroes"][0]["name"] == "Bo"
    terminal.child.send("\x15quit\r")
    screen, code = terminal.finish()
    assert (screen.splitlines()[-2:], code) == (
        ["For phones: screen phones. To stop: screen stop.", "kubik> quit"],
        0,
    )
    assert not is_listening(url)
