"""Every example of `help` and every transcript of the manual works, and no French is missing."""

import doctest
import re
import shutil
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import paravent
from paravent.base.locale import speaking
from paravent.systems import INSTALLED
from paravent.table.commands.help import topics
from paravent.table.session import scratch
from tools import catalogues, reference

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
BLOCKS = [
    pytest.param("fr" if french else "en", block, id=f"{page.name}-{number}")
    for page in PAGES
    for number, (french, block) in enumerate(
        re.findall(r"^```paravent(-fr)?\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)
    )
]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("topic", [*INSTALLED, *topics(INSTALLED)], ids=lambda topic: topic.word.en)
def test_help_and_its_examples(topic, language):
    room = scratch(seed=1)
    with speaking(language):
        page = room.play(f"help {topic.word}").text
        for example in topic.examples:
            assert str(example.line) in page
            assert room.play(str(example.line)).text


def test_help_says_whose_rule_it_is():
    page = " ".join(scratch().play("help fish8").text.split())
    assert "automatic. [house rule]" in page
    assert "past 8 is held. [ruling]" in page


@pytest.mark.parametrize(("language", "block"), BLOCKS)
def test_transcript(language, block, monkeypatch, tmp_path):
    """A line that is refused must be shown with its error."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    room = scratch(seed=1)
    for exchange in re.split(r"^> ", block, flags=re.M)[1:]:
        line, *rows = exchange.strip().split("\n")
        with speaking(language):
            try:
                answer = room.play(line).text
            except paravent.ParaventError as error:
                answer = f"✗ {error.message}"
                assert rows, answer
        for row in rows:
            assert " ".join(row.split()) in " ".join(answer.split()), f"{line}\n{answer}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        reached = page.parent / target if target else page
        assert reached.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", reached.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", ["first-evening.md", "first-evening.fr.md", "players.md", "players.fr.md", "gm.md"])
def test_the_guides_name_real_buttons(page):
    """What is in bold is a label, whole or up to its colon. `…` stands for a name."""
    labels = {"Code", "Download ZIP", "+"}  # GitHub's, and an icon
    for path in (ROOT / "src").rglob("fr.po"):
        with path.open("rb") as file:
            said = (message.string if ".fr." in page else message.id for message in read_po(file))
            labels |= {re.sub(r"{\w+}", "…", text).replace("’", "'").partition(":")[0] for text in map(str, said)}
    named = re.findall(r"\*\*(.+?)\*\*", (ROOT / "docs" / page).read_text("utf-8"), re.S)
    assert len(named) > 10
    assert [name for name in named if " ".join(name.split()) not in labels] == []


@pytest.mark.parametrize("folder", catalogues.folders(), ids=lambda folder: folder.name)
def test_no_french_is_missing(folder):
    assert list(catalogues.faults(folder)) == []


def test_generated_pages_are_current():
    for path, text in reference.pages().items():
        assert path.read_text("utf-8") == text, "run tools/reference.py"


def test_the_example_game_is_shown_as_it_is():
    page = (ROOT / "docs/adding-a-game.md").read_text("utf-8")
    for name in ("pyproject.toml", "embers/__init__.py", "embers/sheet.py"):
        assert (ROOT / "examples/embers" / name).read_text("utf-8") in page


@pytest.mark.parametrize("page", ["python.md", "designing.md"])
def test_python_examples_run(page, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(ROOT / "docs" / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)
