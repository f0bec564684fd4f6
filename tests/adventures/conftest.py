from pathlib import Path

import pytest

from tests.support import hero_card, write


@pytest.fixture
def crypt(kubik):
    """Bo and Jo, with 100 life each, at the gate of the crypt."""
    hero_card("Bo"), hero_card("Jo"), kubik("party bo jo")
    write("crypt.md", Path(__file__).with_name("crypt.md").read_text("utf-8"))
    kubik("adventure crypt.md")
