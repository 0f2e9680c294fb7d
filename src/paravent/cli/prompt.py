"""The prompt, with history and completion."""

from collections.abc import Iterable, Iterator
from os.path import commonprefix

from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from paravent.base.errors import ParaventError
from paravent.base.locale import Messages, language, speaking
from paravent.base.words import Word
from paravent.table.session import HOST, Session

_ = Messages(__file__)

QUIT = Word("quit", "quitte", "exit", "quitter")


class _Words(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._language = language()

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        text = document.text_before_cursor
        try:
            with speaking(self._language):
                lines = self._session.complete(text, HOST)
        except ParaventError:
            return
        for line in lines:
            kept = commonprefix([text, line]).rfind(" ") + 1  # noqa: RUF071 - these are not paths
            yield Completion(line[kept:], kept - len(text))


def prompted(session: Session, table: str | None) -> Iterator[str]:
    print(_("paravent. Some lines to try:"))
    print(_("  fish8 4 vs 5      3D+2 vs 10      face8 3 reserve 1      odds sagas 14      help"))
    if table is None:
        print(_("Nothing is saved: “paravent play --table NAME” keeps a table. Tab completes, “quit” leaves."))
    else:
        print(_("Every line is saved at the table “{table}”. Tab completes, “quit” leaves.", table=table))
    prompt = PromptSession[str](history=_history(table), completer=_Words(session), complete_while_typing=False)
    while True:
        print()
        try:
            line = prompt.prompt(f"{table or ''}> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        if QUIT.matches(line):
            return
        # Several lines pasted at once.
        yield from line.splitlines()


def _history(table: str | None) -> History:
    """A scratch table writes nothing, not even what was typed."""
    if table is None:
        return InMemoryHistory()
    try:
        path = user_state_path("paravent", appauthor=False, ensure_exists=True) / "history"
        path.touch(0o600)
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)
