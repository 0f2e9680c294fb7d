"""Where each stat block of a text begins and ends.

Codes of attributes are the one thing that every form has, so they are found first. The name is sought just above them.
"""

import re
from dataclasses import dataclass
from itertools import islice

from paravent.base.errors import Code, ParaventError
from paravent.base.files import unreadable
from paravent.base.locale import Messages
from paravent.base.words import Word
from paravent.rules.sheets.found import Found
from paravent.systems.d6.imports.draft import Draft, check_count
from paravent.systems.d6.imports.entries import Body
from paravent.systems.d6.imports.markup import rows_of
from paravent.systems.d6.imports.names import Name, name_above
from paravent.systems.d6.imports.page import Page
from paravent.systems.d6.imports.words import ATTRIBUTE, CODE, DEFAULT
from paravent.systems.d6.skills import attribute_named

_ = Messages(__file__)

_CODES = 20_000  # in one file
_ENOUGH = 3  # attributes that make a block beyond doubt; a creature has no more
_ANY_CODE = re.compile(r"[0-9]\s*+[dD]")
# Brackets come first so as to be skipped: an armour's speak of Strength and Dexterity.
_MARK = re.compile(
    rf"\([^()]{{0,300}}+\)|{DEFAULT}|(?<![\w'-])(?P<attribute>{ATTRIBUTE})\.?(?:\s?[:=]|\s-(?=\s))?\s?\(?{CODE}"
)
_ENDS_WITH_CODE = re.compile(rf"(?:{CODE}|\+\s?[0-9]d?|[0-9]d[^()]*+\)|,|except|sauf)\W*+\Z")


@dataclass
class _Run:
    """Attributes that follow each other."""

    starts: dict[Word | None, int]  # None stands for "All stats are 2D"
    last: int
    headed: bool  # words come before it, and not just another code

    @property
    def first(self) -> int:
        return next(iter(self.starts.values()))


def read(text: str) -> list[Found] | None:
    codes = sum(1 for _code in islice(_ANY_CODE.finditer(text), _CODES + 1))
    if not codes:
        return None
    if codes > _CODES:
        raise ParaventError(Code.LIMIT, _("A file of stat blocks may hold at most {most} codes.", most=_CODES))
    page = Page(rows_of(text))
    blocks = _blocks(page, _runs(page))
    if not blocks:
        return None
    ends = [name.start for name, _run in blocks[1:]] + [len(page.text)]
    imported: list[Found] = []
    for (name, run), end in zip(blocks, ends, strict=True):
        draft = Draft(name.text)
        if name.doubt:
            draft.warn(page.placed(name.start, _("The name is read as “{name}”.", name=name.text)))
        if not imported:
            page.warn_of_codes(draft, 0, name.start)
        Body(page, draft).read(name.end, end, list(run.starts.values()))
        imported.append(draft.finish())
    return imported


def _runs(page: Page) -> list[_Run]:
    runs: list[_Run] = []
    for mark in _MARK.finditer(page.plain):
        if not (mark["all"] or mark["attribute"]):
            continue
        at = mark.start()
        attribute = attribute_named(mark["attribute"]) if mark["attribute"] else None
        page.spend()
        headed = bool(mark["but"]) or not _ENDS_WITH_CODE.search(page.plain, max(0, at - 100), at)
        if not runs or headed or attribute in runs[-1].starts:
            runs.append(_Run({}, at, headed))
        runs[-1].starts[attribute] = at
        runs[-1].last = mark.end()
    return runs


def _blocks(page: Page, runs: list[_Run]) -> list[tuple[Name, _Run]]:
    blocks: list[tuple[Name, _Run]] = []
    for run in _joined(page, runs):
        sure = len(run.starts) >= _ENOUGH or next(iter(run.starts)) is None
        if not (sure or (run.headed and page.opens_clause(run.first))):
            continue
        name = name_above(page, run.first, blocks[-1][1].last if blocks else 0)
        if name and (sure or name.opens_paragraph):
            blocks.append((name, run))
            check_count(len(blocks))
        elif sure:
            message = _("This stat block has no name. Write one above it.")
            raise unreadable(page.placed(run.first, message))
    return blocks


def _joined(page: Page, runs: list[_Run]) -> list[_Run]:
    """Runs that only a label or a stray remark parts are one character's."""
    joined: list[_Run] = []
    for run in runs:
        before = joined[-1] if joined else None
        if before and _continues(page, before, run):
            before.starts |= {key: at for key, at in run.starts.items() if key not in before.starts}
            before.last = run.last
        else:
            joined.append(run)
    return joined


def _continues(page: Page, before: _Run, run: _Run) -> bool:
    repeated = len(before.starts.keys() & run.starts.keys())
    if not run.headed:
        return repeated < _ENOUGH
    if repeated or not (page.opens_clause(before.first) or len(before.starts) > 1):
        return False
    # "All stats are 2D" is whole as it is, so with it only the lack of a name says that two runs are one.
    if None in before.starts or None in run.starts:
        name = name_above(page, run.first, before.last)
        return name is None and page.opens_clause(run.first)
    return page.opens_clause(run.first) or len(run.starts) > 1
