"""Write the manual's pages that come from declarations: one for each game, and the words, errors and limits.

python tools/reference.py
"""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from paravent.base.errors import MEANINGS
from paravent.base.locale import speaking
from paravent.lines import help
from paravent.rules.system import System
from paravent.systems import INSTALLED
from paravent.table.language import openers
from paravent.table.session import scratch

ROOT = Path(__file__).resolve().parent.parent
NOTICE = "<!-- Written by tools/reference.py: do not edit. -->"
ORIGINS = "[What the origins mean, and what is left to the GM](../left-to-the-gm.md)."


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [heads, ["---"] * len(heads), *rows]
    return "\n".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in row) + " |" for row in cells)


def game(system: System) -> Iterator[str]:
    yield from (f"# {system.title}", str(system.summary), str(system.credit))
    room = scratch(seed=1)
    played = (f"> {example.line}\n{room.play(str(example.line)).text}" for example in system.examples)
    yield "```paravent\n" + "\n\n".join(played) + "\n```"
    told = set()
    for roll in system.rolls:
        yield from (f"## `{help.usage(roll)}`", str(roll.summary))
        options = help.shown(roll)
        if new := [option for option in options if option not in told]:
            rows = (
                (
                    f"`{help.described(option)[0]}`",
                    f"`{option.word.fr}`",
                    f"{option.help}{' †' if option.setting else ''}",
                    option.origin,
                )
                for option in new
            )
            yield table(("Option", "French", "Meaning", "Origin"), rows)
        if again := [f"`{option.word}`" for option in options if option in told]:
            yield f"As above: {', '.join(again)}."
        told.update(options)
    if any(option.setting for option in told):
        yield "† `set` can make it the default."
    yield from ("## Rules", table(("Rule", "Origin"), system.rules), ORIGINS)


def declared(*patterns: str, game: System | None = None) -> str:
    """Each `Word("english", "french", …)` of those source files, but the commands and what the game's page lists."""
    words: dict[str, dict[str, None]] = {}
    paths = (path for pattern in patterns for path in (ROOT / "src/paravent").glob(pattern))
    for path in sorted(path for path in paths if path.name != "skills.py"):  # a sheet shows those in either language
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Word":
                forms = [form.value for form in call.args if isinstance(form, ast.Constant)]
                if len(forms) == len(call.args) > 1 and forms[0] != forms[1]:
                    words.setdefault(forms[0], {})[forms[1]] = None
    options = (option.word for roll in (game.rolls if game else ()) for option in help.shown(roll))
    told = {(word.en, word.fr) for word in (*openers(), *options)}
    return listed({en: own for en, french in words.items() if (own := [fr for fr in french if (en, fr) not in told])})


def listed(words: Mapping[str, Iterable[str]]) -> str:
    return " · ".join(f"`{en}` {' or '.join(f'*{fr}*' for fr in french)}" for en, french in sorted(words.items()))


def reference() -> Iterator[str]:
    yield from ("# Words, errors and limits", "## French words")
    yield (
        "Both forms always work, in any letter case, with or without accents. The options of a roll are on "
        "[its game's page](games/), and D6's attributes and standard skills on its sheets."
    )
    parts = {
        "Commands": listed({word.en: [word.fr] for word in openers() if word.en != word.fr}),
        "The shell": declared("cli/*.py"),
        "Any roll": declared("lines/*.py", "rules/*.py", "notation/*.py", "analysis/*.py"),
        "Tables, sheets and fights": declared("table/**/*.py", "rules/*/*.py"),
    }
    for one in INSTALLED:
        parts[one.title] = declared(*(f"systems/{one.word.en}/{part}*.py" for part in ("", "fight/")), game=one)
    yield table(("Where", "`English` *French*"), parts.items())
    yield "## Error codes"
    yield (
        'With `--json`, a refused line gets `{"error": {"code": …, "message": …}}` and changes nothing. Where the '
        "error has a place, it also has the `line` and `at`, the start and end of the place."
    )
    yield table(("Code", "Meaning"), ((f"`{code}`", meaning) for code, meaning in MEANINGS.items()))
    yield from ("## Limits", table(("At most", "Of"), ((f"{most:,}", what) for most, what in help.stated_limits())))


def pages() -> dict[Path, str]:
    with speaking("en"):
        made = {f"games/{system.word.en}.md": game(system) for system in INSTALLED} | {"reference.md": reference()}
        return {ROOT / "docs" / name: "\n\n".join([NOTICE, *blocks]) + "\n" for name, blocks in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
