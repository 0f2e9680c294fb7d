"""Exports, imports and backups of whole tables."""

from paravent.table.archive.exports import back_up, export
from paravent.table.archive.imports import import_

__all__ = ["back_up", "export", "import_"]
