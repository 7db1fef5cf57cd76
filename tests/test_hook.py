"""The pre-commit hook."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_hook_reports_only_what_is_sure(command, tmp_path):
    [entry] = re.findall(r"entry: simsearch (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())
    (tmp_path / "sure.md").write_text("It is quick and relaible.\n")
    (tmp_path / "jargon.md").write_text("Then run kubectl on the server.\n")
    status, out, _ = command(*shlex.split(entry), "sure.md", "jargon.md")
    assert status == 1 and out.startswith("sure.md:1:17: relaible -> reliable") and "jargon" not in out
    assert command("check", "--threshold", "0", "jargon.md")[0] == 1
