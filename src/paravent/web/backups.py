"""A few automatic backups of each table. They are exports, so the home page's Import restores one."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime
from pathlib import Path
from threading import Lock

from paravent.base.errors import Code, ParaventError
from paravent.base.locale import Messages
from paravent.table.tables import Tables

_ = Messages(__file__)

KEPT = 5  # days of play, for each table
TABLES = 50  # the last played
FIRST, EVERY = 30, 600  # seconds


def file_name(name: str, *more: str) -> str:
    """One that every system takes."""
    return "-".join([re.sub(r"\W+", "-", name).strip("-")[:40] or "table", *more]) + ".jsonl"


class Backups:
    """In a folder beside the SQLite file at `path`. PostgreSQL and public servers give no path, and get none."""

    def __init__(self, tables: Tables, path: Path | None) -> None:
        self.folder = path and path.with_name(f"{path.stem}-backups")
        self.problem: str | None = None  # why the last round failed
        self._tables = tables
        self._lock = Lock()

    def save(self, id: str, name: str, played: str | None) -> None:
        """One file for each day of play, written again as that day goes on."""
        if self.folder is None:
            return
        day = datetime.fromisoformat(played).astimezone() if played else datetime.now().astimezone()
        with self._lock:
            try:
                self.folder.mkdir(mode=0o700, exist_ok=True)
                path = self.folder / file_name(name, f"{day:%Y-%m-%d}", id)
                self._tables.export(self._tables.open(id), str(path), overwrite=True)
                for old in self._of(id)[:-KEPT]:
                    old.unlink()
            except OSError as problem:
                message = _("No backup can be written in “{path}”: {why}.", path=self.folder, why=problem.strerror)
                raise ParaventError(Code.FILE, message) from None

    def _of(self, id: str) -> list[Path]:
        """Oldest first."""
        return sorted(self.folder.glob(f"*-{id}.jsonl") if self.folder else [], key=lambda path: path.stat().st_mtime)

    def save_changed(self) -> None:
        problem = None
        played = sorted((table.played, table.id, table.name) for table in self._tables.all() if table.played)
        for when, id, name in played[-TABLES:]:
            moved = datetime.fromisoformat(when).timestamp() + 1  # an entry's time may be cut to the second
            try:
                if not any(path.stat().st_mtime > moved for path in self._of(id)):
                    self.save(id, name, when)
            except ParaventError as error:  # the other tables still get theirs
                problem = error.message
        self.problem = problem

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async def keep_saving() -> None:
            await asyncio.sleep(FIRST)
            while self.folder:
                try:
                    await asyncio.to_thread(self.save_changed)
                except (ParaventError, OSError) as problem:
                    self.problem = str(problem)
                if self.problem:
                    logging.getLogger("paravent").warning("%s", self.problem)
                await asyncio.sleep(EVERY)

        task = asyncio.create_task(keep_saving())
        try:
            yield
        finally:
            task.cancel()
