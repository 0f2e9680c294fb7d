"""Keep each folder's French catalogue in step with its code.

python tools/catalogues.py FOLDER...    add the new messages to FOLDER/fr.po, empty, drop the unused ones,
                                        and make the spaces around French punctuation unbreakable
python tools/catalogues.py              list what is not translated, in every folder
"""

import re
import sys
from ast import literal_eval
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "paravent"
KEYWORDS = {"_": None, "later": None, "plural": (1, 2)}
IN_SCRIPTS = re.compile(r"""\b_\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")  # Babel loses its way in nested templates
HEADER = (
    'msgid ""\nmsgstr ""\n"Language: fr\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
    '"Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
)

Id = str | tuple[str, ...]


def folders() -> list[Path]:
    return sorted({path.parent for path in PACKAGE.rglob("*.py")})


def used(folder: Path) -> list[Id]:
    """The messages of a folder's modules, and of its templates and scripts if it has any."""
    files = [("python", path) for path in sorted(folder.glob("*.py"))]
    files += [("jinja2.ext:babel_extract", path) for path in sorted(folder.glob("templates/**/*.html"))]
    found = (row[1] for method, path in files for row in extract_from_file(method, path, KEYWORDS))
    scripts = (path.read_text("utf-8") for path in sorted(folder.glob("static/app/**/*.js")))
    found = (*found, *(literal_eval(text) for script in scripts for text in IN_SCRIPTS.findall(script)))
    return list(dict.fromkeys(message[:2] if isinstance(message, tuple) else message for message in found))


def translated(folder: Path) -> dict[Id, Id]:
    if not (folder / "fr.po").exists():
        return {}
    with (folder / "fr.po").open("rb") as file:
        return {entry.id: entry.string for entry in read_po(file, abort_invalid=True) if entry.id}


def placeholders(text: str) -> set[str]:
    try:
        return {name for _text, name, _format, _conversion in Formatter().parse(text) if name and name.isidentifier()}
    except ValueError:  # braces of the notation, in a message that is never filled
        return set()


def typeset(text: str) -> str:
    """French punctuation must not be left alone at the start or the end of a row."""
    return re.sub(r"(?<=«) | (?=»)|(?<=\S) (?=[:;?!](?:\s|$))", "\u00a0", text)


def faults(folder: Path) -> Iterator[str]:
    french = translated(folder)
    for message in used(folder):
        english = message if isinstance(message, str) else message[1]
        forms = french.get(message) or ""
        forms = (forms,) if isinstance(forms, str) else forms
        if not all(forms):
            yield f"{folder.relative_to(PACKAGE)}: no French for {message!r}"
        elif any(placeholders(form) - {"n"} != placeholders(english) - {"n"} for form in forms):
            yield f"{folder.relative_to(PACKAGE)}: other placeholders in the French for {message!r}"
        elif any(typeset(form) != form for form in forms):
            yield f"{folder.relative_to(PACKAGE)}: run this tool on the folder, for the spaces of {message!r}"


def update(folder: Path) -> None:
    french, catalogue = translated(folder), Catalog()  # two plural forms, as HEADER says
    for message in used(folder):
        forms = french.get(message, "" if isinstance(message, str) else ("", ""))
        catalogue.add(message, typeset(forms) if isinstance(forms, str) else tuple(map(typeset, forms))).flags.clear()
    with (folder / "fr.po").open("wb") as file:
        file.write(HEADER.encode())
        write_po(file, catalogue, width=0, omit_header=True, no_location=True)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        update(Path(name).resolve())
    found = [
        fault for folder in [Path(name).resolve() for name in sys.argv[1:]] or folders() for fault in faults(folder)
    ]
    print("\n".join(found) or "Every message has its French.")
    sys.exit(bool(found))
