"""Where each stat block of a text begins and ends.

Codes of attributes are the one thing that every form has, so they are found first. The name is sought just above them.
"""

import re
from dataclasses import dataclass
from itertools import islice, pairwise

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.rules.sheets.found import Found
from paravent.systems.d6.imports.draft import check_count
from paravent.systems.d6.imports.entries import Body
from paravent.systems.d6.imports.markup import rows_of
from paravent.systems.d6.imports.names import Name, name_above
from paravent.systems.d6.imports.page import Block, Page
from paravent.systems.d6.imports.words import ATTRIBUTE, CODE, DEFAULT, STRANGER
from paravent.systems.d6.skills import ATTRIBUTES, trait_key

_ = Messages(__file__)

_CODES = 20_000  # in one file
_ENOUGH = 3  # attributes that make a block beyond doubt; a creature has no more
_ANY_CODE = re.compile(r"[0-9]\s*+[dDW]")
# Brackets come first so as to be skipped: an armour's speak of Strength and Dexterity.
_MARK = re.compile(
    rf"\([^()]{{0,300}}+\)|{DEFAULT}|(?<![\w'-])(?P<attribute>{ATTRIBUTE}|(?P<stranger>{STRANGER}))"
    rf"\.?(?:\s?[:=]|\s-(?=\s))?\s?\(?{CODE}"
)
_CAPITALS = re.compile(r"^•?([A-ZÀ-ÞĀ-Я]{4,20}):? [0-9] ?[DW]\b", re.MULTILINE)
_ENDS_WITH_CODE = re.compile(rf"(?:{CODE}|\+\s?[0-9]d?|[0-9]d[^()]*+\)|,|except|sauf)\W*+\Z")


@dataclass
class _Run:
    """Attributes that follow each other."""

    marks: dict[str | None, re.Match[str]]  # None stands for "All stats are 2D"
    last: int
    headed: bool  # words come before it, and not just another code

    @property
    def first(self) -> int:
        return next(iter(self.marks.values())).start()

    @property
    def ours(self) -> int:
        return sum(not mark["stranger"] for mark in self.marks.values())

    @property
    def strange(self) -> bool:
        """One or two strangers may be mere skills, in a block that has our attributes."""
        return len(self.marks) - self.ours >= 2 and self.ours < 5 and None not in self.marks


def read(text: str) -> list[Found] | None:
    codes = sum(1 for _code in islice(_ANY_CODE.finditer(text), _CODES + 1))
    if not codes:
        return None
    if codes > _CODES:
        raise ParaventError(Code.LIMIT, _("A file of stat blocks may hold at most {most} codes.", most=_CODES))
    page, source = Page(rows_of(text)), text.split("\n")
    blocks = _blocks(page)
    if not blocks:
        # Whatever its language, a block has several attributes in capitals.
        seen = _CAPITALS.findall(page.text)
        return [Found({}, source=source, refusal=_strange(seen))] if len(set(seen)) > _ENOUGH else None
    starts = [name.start for name, _run in blocks[1:]]
    lines = pairwise([1, *map(page.line_at, starts), len(source) + 1])
    found: list[Found] = []
    for (name, run), end, (line, last) in zip(blocks, [*starts, len(page.text)], lines, strict=True):
        block, own = Block(name.text, page=page, line=line), source[line - 1 : max(line, last - 1)]
        if run.strange or not name.text:
            seen = [page.text[slice(*mark.span("attribute"))] for mark in run.marks.values()]
            refusal = _strange(seen) if run.strange else _("This stat block has no name. Write one above it.")
            refusal = _("Line {line}: {message}", line=page.line_at(run.first), message=refusal)
            found.append(Found({"name": name.text}, source=own, refusal=refusal))
            continue
        if name.doubt:
            block.warn_at(name.start, _("The name is read as “{name}”.", name=name.text), name.end)
        if not found:
            block.warn_of_codes(0, name.start)
        Body(block).read(name.end, end, [mark.start() for mark in run.marks.values()])
        found.append(block.finish()._replace(source=own, block=True))
    return found


def _strange(seen: list[str]) -> str:
    return _(
        "This block is in another language, or from another D6 game. Its attributes are {seen}, and not {ours}.",
        seen=", ".join(list(dict.fromkeys(seen))[:8]),
        ours=", ".join(map(str, ATTRIBUTES)),
    )


def _runs(page: Page) -> list[_Run]:
    runs: list[_Run] = []
    for mark in _MARK.finditer(page.plain):
        if not (mark["all"] or mark["attribute"]):
            continue
        at = mark.start()
        attribute = trait_key(mark["attribute"]) if mark["attribute"] else None
        page.spend()
        headed = bool(mark["but"]) or not _ENDS_WITH_CODE.search(page.plain, max(0, at - 100), at)
        if mark["stranger"] and not (page.opens_clause(at) and page.text[at].isupper()):  # "physique 2D", of an armour
            continue
        if not runs or headed or attribute in runs[-1].marks:
            runs.append(_Run({}, at, headed))
        runs[-1].marks[attribute], runs[-1].last = mark, mark.end()
    return runs


def _blocks(page: Page) -> list[tuple[Name, _Run]]:
    blocks: list[tuple[Name, _Run]] = []
    for run in _joined(page, _runs(page)):
        sure = len(run.marks) >= _ENOUGH or next(iter(run.marks)) is None
        if not (sure or (run.headed and run.ours == len(run.marks) and page.opens_clause(run.first))):
            continue
        name = name_above(page, run.first, blocks[-1][1].last if blocks else 0)
        if name and (sure or name.opens_paragraph):
            blocks.append((name, run))
        elif sure:
            blocks.append((Name("", run.first, run.first, False, False), run))
        check_count(len(blocks))
    return blocks


def _joined(page: Page, runs: list[_Run]) -> list[_Run]:
    """Runs that only a label or a stray remark parts are one character's."""
    joined: list[_Run] = []
    for run in runs:
        if joined and _continues(page, before := joined[-1], run):
            before.marks |= {key: mark for key, mark in run.marks.items() if key not in before.marks}
            before.last = run.last
        else:
            joined.append(run)
    return joined


def _continues(page: Page, before: _Run, run: _Run) -> bool:
    repeated = len(before.marks.keys() & run.marks.keys())
    if not run.headed:
        return repeated < _ENOUGH
    if repeated or (run.strange and before.ours == len(before.marks)) or (before.strange and run.ours > 1):
        return False
    if not (page.opens_clause(before.first) or len(before.marks) > 1):
        return False
    # "All stats are 2D" is whole as it is, so with it only the lack of a name says that two runs are one.
    if None in before.marks or None in run.marks:
        return name_above(page, run.first, before.last) is None and page.opens_clause(run.first)
    return page.opens_clause(run.first) or len(run.marks) > 1
