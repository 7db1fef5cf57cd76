"""The language server: turns a Document's findings into diagnostics and quick fixes. Start at `create`."""

import asyncio
import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from importlib.metadata import version
from urllib.parse import unquote

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path
from pygls.workspace import TextDocument

from simsearch.checkers.finding import Finding
from simsearch.editors.document import Document, Edit
from simsearch.errors import Error
from simsearch.projects.words import add_word, can_add

ADD_WORD = "simsearch.addWord"
OFFERED = 5  # suggestions
MOST_ANSWERED = 5  # findings of a selection that get actions
PAUSE = 0.003  # seconds, in which edits that are already waiting overtake this one

# The protocol ends lines only at these. pygls also does at a form feed or U+2028, so positions are made here.
_LINE_END = re.compile(r"\r\n?|\n")


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__(
            "simsearch", version("simsearch"), text_document_sync_kind=types.TextDocumentSyncKind.Full
        )
        self._told: set[str] = set()

    def publish(self, uri: str) -> None:
        if text := self.document_at(uri):
            view = self.view(uri)
            found = list(map(view.diagnostic, view.document.findings)) if view else []
            self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, text.version))

    def publish_all(self) -> None:
        self._told.clear()
        for text in list(self.workspace.text_documents.values()):
            self.publish(text.uri)

    def view(self, uri: str) -> View | None:
        """None for a text that is not open, or that cannot be checked."""
        if text := self.document_at(uri):
            try:
                return View(self, uri, Document(text.source, self.path_of(uri), text.language_id))
            except (Error, OSError) as error:
                self.tell(str(error))
        return None

    def document_at(self, uri: str) -> TextDocument | None:
        """Only an open one. For any other, pygls would read the disk."""
        texts: dict[str, TextDocument] = self.workspace.text_documents
        return texts.get(unquote(uri)) or texts.get(uri)

    def path_of(self, uri: str) -> str | None:
        path = to_fs_path(uri) if uri.startswith("file:") else None
        return path if path and "\0" not in path else None

    def tell(self, message: str) -> None:
        """Once, and not at each keystroke."""
        if message not in self._told:
            self._told.add(message)
            self.window_show_message(
                types.ShowMessageParams(types.MessageType.Error, f"simsearch: {message}")
            )


class View:
    """A Document in the client's terms."""

    def __init__(self, server: Server, uri: str, document: Document) -> None:
        self.uri, self.document = uri, document
        self._has_path = server.path_of(uri) is not None
        self._units = server.workspace.position_codec.client_num_units
        self._starts = [0, *(end.end() for end in _LINE_END.finditer(document.text))]

    def diagnostic(self, finding: Finding) -> types.Diagnostic:
        offers = ", ".join([word or "(delete)" for word in finding.suggestions[:3]])
        message = " ".join(finding.text.split()) + (f" -> {offers}" if offers else "")
        where, severity = self._range(finding.start, finding.end), types.DiagnosticSeverity.Information
        return types.Diagnostic(where, message, severity, code=finding.kind, source="simsearch")

    def actions(self, wanted: types.Range) -> list[types.CodeAction]:
        ranges = ((found, self._range(found.start, found.end)) for found in self.document.findings)
        touched = [
            found for found, where in ranges if where.start <= wanted.end and wanted.start <= where.end
        ]
        return [action for finding in touched[:MOST_ANSWERED] for action in self._actions(finding)]

    def _actions(self, finding: Finding) -> Iterator[types.CodeAction]:
        def action(title: str, edit: Edit | None = None) -> types.CodeAction:
            made = types.CodeAction(title, types.CodeActionKind.QuickFix, [self.diagnostic(finding)])
            if edit:
                change = types.TextEdit(self._range(edit.start, edit.end), edit.new)
                made.edit = types.WorkspaceEdit({self.uri: [change]})
            return made

        word = " ".join(finding.text.split())
        for new in finding.suggestions[:OFFERED]:
            yield action(
                f'Change to "{new}"' if new else f'Delete "{word}"', self.document.replacement(finding, new)
            )
        if self._has_path and can_add(finding):
            adding = action(f'Add "{word}" to the project\'s words')
            adding.command = types.Command(title=adding.title, command=ADD_WORD, arguments=[self.uri, word])
            yield adding
        if comment := self.document.ignoring(finding):
            yield action(f'Ignore "{word}" here', comment)

    def _range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def _position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        before = self.document.text[self._starts[line] : offset]
        return types.Position(line, len(before) if before.isascii() else self._units(before))


def create() -> Server:
    server = Server()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.publish(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    async def changed(params: types.DidChangeTextDocumentParams) -> None:
        await asyncio.sleep(PAUSE)
        text = server.document_at(params.text_document.uri)
        if text and text.version == params.text_document.version:
            server.publish(text.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        server.publish_all()  # it may have been the settings or a word file

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
    def actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        view = server.view(params.text_document.uri)
        return view.actions(params.range) if view else []

    @server.command(ADD_WORD)
    def add(uri: str, word: str) -> None:
        if server.document_at(uri) and (path := server.path_of(uri)):
            try:
                add_word(word, path, server.workspace.root_path or os.path.dirname(path))
            except (Error, OSError) as error:
                server.tell(str(error))
            else:
                server.publish_all()

    return server
