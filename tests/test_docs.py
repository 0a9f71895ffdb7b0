import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if ">>> " in text_of(p)], ids=lambda p: p.name)
def test_the_examples_run_as_shown(page, tmp_path, monkeypatch):
    if "coach.hint" in text_of(page):
        pytest.importorskip("numba")
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(target).lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"(?m)^python3 .* pytest.*$", text_of(ROOT / "README.md"))
    assert set(command.split(" && ")) <= set(text_of(ROOT / ".ci" / "run").splitlines())
