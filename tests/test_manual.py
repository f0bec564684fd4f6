import re
import subprocess
import sys

import pytest

from kubik.prompt.short_forms import short_forms
from tests.support import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


@pytest.mark.slow
def test_the_examples_run_and_the_pictures_and_the_command_reference_are_current():
    check = [sys.executable, ROOT / ".tools" / "manual.py", "--check"]
    result = subprocess.run(check, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    linked = {
        (page.parent / target).resolve()
        for page in PAGES
        for target in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    }
    assert [path for path in linked if not path.exists()] == []
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize(("page", "at"), [("table.md", 0), ("quick-start-ru.md", 1)])
def test_the_cribs_have_every_word_of_the_prompt(page, at):
    rows = re.findall(r"(?m)^\|.*", (ROOT / "docs" / page).read_text("utf-8"))
    first_words = re.findall(r"(?<=[ |]`)\w+", " ".join(rows))
    assert {form.words[at] for form in short_forms().values()} - {*first_words} == set()
