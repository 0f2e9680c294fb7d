# What PyInstaller puts in the single program. It is unpacked at every start, so all that is left out is time saved.

import re
import sys
from importlib.metadata import distribution
from pathlib import Path

sys.path.insert(0, SPECPATH)
import licences

# Commands, games and handlers are loaded by name, where PyInstaller cannot see it. Alembic reads its scripts as files.
site = distribution("paravent").locate_file("")
modules, data = [], []
for file in distribution("paravent").files:
    if file.parts[0] == "paravent" and file.suffix == ".py" and "migrations" not in file.parts:
        modules.append(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
    elif file.name == "METADATA" or (file.parts[0] == "paravent" and file.suffix not in (".pyc", ".ts")):
        data.append((str(site / file), str(file.parent)))

UNUSED_MODULES = [
    *("psycopg", "psycopg_binary", "readline"),  # a server's database; and their licences are the LGPL and the GPL
    *("uvloop", "tkinter", "curses", "pydoc_data", "tzdata", "fontTools.varLib", "numpy.f2py", "numpy.testing", "mypy"),
    *("PIL._avif", "PIL._webp", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk"),
    *licences.tools_only(),
]
UNUSED_FILES = re.compile(
    r"""
      matplotlib/mpl-data/ (images|sample_data|plot_directive|fonts/afm|fonts/pdfcorefonts)/
    | matplotlib/mpl-data/fonts/ttf/ (?!DejaVuSans(-Bold)?\.ttf|LastResort)
    | .*libopus  # for a bot's voice
    | .*\.pyi$ | .*\.dist-info/ (?!METADATA|entry_points)
    """,
    re.VERBOSE,
)

found = Analysis(
    [str(Path(SPECPATH, "entry.py"))],
    datas=data,
    hiddenimports=modules,
    excludes=UNUSED_MODULES,
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG"]}},
)
files = [entry for entry in (*found.binaries, *found.datas) if not UNUSED_FILES.match(Path(entry[0]).as_posix())]
# That hook gives matplotlib a new folder at each start, which a stopped worker would leave behind.
scripts = [entry for entry in found.scripts if entry[0] != "pyi_rth_mplconfig"]

notices = Path(DISTPATH, f"licences-{sys.platform}.txt")
notices.write_text(licences.text([Path(entry[1]) for entry in (*found.pure, *files)]), "utf-8")

EXE(
    PYZ(found.pure),
    scripts,
    [*files, ("licences.txt", str(notices), "DATA")],
    name="paravent",
    icon=str(site / "paravent/web/static/icon.png") if sys.platform == "win32" else None,
    upx=False,
)
