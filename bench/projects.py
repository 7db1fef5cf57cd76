"""The server's latency, and check beside codespell: python -m bench.projects FOLDER

FOLDER is a project with prose and source code. The server's text is the first 10,000 words of this manual.
Time it on a quiet machine.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from simsearch.files.workers import cores

SIMSEARCH = [sys.executable, "-m", "simsearch"]
WORDS, EDITS = 10_000, 100


class Editor:
    def __init__(self, server):
        self.server = server

    def send(self, method, extra=None, **params):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **(extra or {})}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        header = b"".join(iter(lambda: self.server.stdout.readline().strip(), b""))
        return json.loads(self.server.stdout.read(int(re.search(rb"Length: (\d+)", header)[1])))


def latency(name, text, typed):
    """From sending an edit until its diagnostics are read, as a sentence is typed at the end."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen([*SIMSEARCH, "lsp"], **pipes) as server:
        editor, uri, times = Editor(server), Path(folder, name).as_uri(), []
        editor.send("initialize", {"id": 1}, processId=None, capabilities={})
        editor.receive()
        editor.send(
            "textDocument/didOpen", textDocument={"uri": uri, "languageId": "", "version": 0, "text": text}
        )
        editor.receive()
        for version in range(1, EDITS + 1):
            changes, start = [{"text": text + (typed * EDITS)[:version]}], time.perf_counter()
            editor.send(
                "textDocument/didChange",
                textDocument={"uri": uri, "version": version},
                contentChanges=changes,
            )
            assert editor.receive()["params"]["version"] == version
            times.append(1000 * (time.perf_counter() - start))
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    print(f"{name}, {len(text.split()):,} words: median {median:.0f} ms, 95th percentile {slow:.0f} ms")


def first_words(paths):
    text = "\n".join(path.read_text("utf-8") for path in sorted(paths))
    return re.match(rf"(?:\s*\S+){{{WORDS}}}.*\n", text)[0]


def speed(folder):
    """Whole commands, start-up included, best of three. codespell also reads code and strings."""
    commands = {
        "simsearch check": [*SIMSEARCH, "check"],
        "simsearch check --prose-only": [*SIMSEARCH, "check", "--prose-only"],
        "codespell": [sys.executable, "-m", "codespell_lib"],
    }
    for name, command in commands.items():
        times = []
        for _ in range(3):
            start = time.perf_counter()
            done = subprocess.run([*command, folder], capture_output=True)
            times.append(time.perf_counter() - start)
            if done.returncode not in (0, 1, 65):
                raise SystemExit(f"{name} failed: {done.stderr.decode()}")
        print(f"{name}: {min(times):.2f} s on {cores()} cores, {len(done.stdout.splitlines()):,} findings")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder, root = parser.parse_args().folder, Path(__file__).parent.parent
    latency("manual.md", first_words(root.glob("docs/*.md")), "We recieved the pakage today. ")
    latency("code.py", first_words(root.glob("simsearch/**/*.py")), "# We recieved the pakage today.\n")
    speed(folder)


if __name__ == "__main__":
    main()
