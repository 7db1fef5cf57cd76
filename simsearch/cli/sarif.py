"""The findings of a run as one SARIF 2.1.0 log, for code scanning services."""

import json
import os
import re
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from simsearch.cli import reports

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


class Log:
    def __init__(self) -> None:
        self._results: list[dict[str, Any]] = []

    def add(self, found: reports.Located) -> None:
        finding, (end_line, end_column) = found.finding, found.end
        file = {"uri": _uri(found.file)}
        region = {
            "startLine": found.line,
            "startColumn": found.column,
            "endLine": end_line,
            "endColumn": end_column,
        }
        result: dict[str, Any] = {
            "ruleId": finding.kind,
            "level": "warning",
            "message": {"text": _literal(reports.summary(finding))},
            "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
            "properties": {"confidence": round(finding.confidence, 3)},
        }
        # Tools apply fixes unseen, so frozen prose gets none.
        if finding.share and finding.suggestions and finding.suggestions[0]:
            replacement = {"deletedRegion": region, "insertedContent": {"text": finding.suggestions[0]}}
            result["fixes"] = [
                {"artifactChanges": [{"artifactLocation": file, "replacements": [replacement]}]}
            ]
        self._results.append(result)

    def as_json(self, is_complete: bool) -> str:
        kinds = sorted({result["ruleId"] for result in self._results})
        rules = [{"id": kind, "shortDescription": {"text": f"Spelling: {kind}"}} for kind in kinds]
        run = {
            "tool": {"driver": {"name": "simsearch", "version": version("simsearch"), "rules": rules}},
            "invocations": [{"executionSuccessful": is_complete}],
            "columnKind": "unicodeCodePoints",
            "results": self._results,
        }
        return json.dumps({"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}, indent=1)


def _uri(file: str) -> str:
    path = Path(reports.from_here(file))
    return path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))


def _literal(text: str) -> str:
    """In a message, brackets make links and braces make placeholders."""
    return re.sub(r"[\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")
