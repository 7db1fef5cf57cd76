"""Signals, a full disk, closed pipes and long runs, in real processes."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import simsearch

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and /proc")

ROOT = Path(__file__).parent.parent
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

# Each would run for many minutes, so the generous wait below is no measure of speed.
LONG_WORK = {
    "one thread": "en.suggest_many([slow] * 3_000_000, 1000, workers=1)",
    "threads": "en.suggest_many([slow] * 1_000_000, 50, workers=2)",
    "candidates": "en.candidates([slow] * 1_000_000, 50, workers=2)",
    "check": "list(checker.check_many(itertools.repeat('Teh kween left there coats.')))",
    "train": "simsearch.ContextModel.train(itertools.repeat('The queen left.'))",
}


@pytest.mark.parametrize("work", LONG_WORK)
def test_ctrl_c_stops_long_work(en, work, tmp_path):
    script = f"""
import itertools, signal, simsearch
signal.signal(signal.SIGINT, signal.default_int_handler)
en, checker, slow = simsearch.load("en"), simsearch.Checker("en"), "misspeling" * 20
try:
    print(flush=True)
    {LONG_WORK[work]}
except KeyboardInterrupt:
    print(en.suggest("teh")[0].word, checker.correct("It is relaible."))
"""
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, **PIPES) as process:
        try:
            process.stdout.readline()
            time.sleep(0.3)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=20) == (b"the It is reliable.\n", b"")
        finally:
            process.kill()
    assert not os.listdir(tmp_path)


@pytest.mark.parametrize(
    ("action", "status"),
    [("SIG_DFL", -getattr(signal, "SIGXFSZ", 0)), ("SIG_IGN", 1)],
    ids=["killed", "full"],
)
def test_a_save_that_stops_halfway_leaves_the_old_file_whole(tmp_path, action, status):
    path = tmp_path / "words.simsearch"
    simsearch.build(["old"]).save(path)
    before = path.read_bytes()
    # At the size limit the system kills the writer outright or, if the signal is ignored, fails the write.
    script = f"""
import resource, signal, simsearch
new = simsearch.build(["new"])
signal.signal(signal.SIGXFSZ, signal.{action})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, ({len(before) // 2},) * 2)
new.save({str(path)!r})
"""
    done = subprocess.run([sys.executable, "-B", "-c", script], capture_output=True)
    assert done.returncode == status and path.read_bytes() == before
    drafts = [other.stat().st_size for other in tmp_path.iterdir() if other != path]
    assert drafts == ([len(before) // 2] if status < 0 else [])
    assert status < 0 or b"FileError" in done.stderr


@pytest.mark.parametrize(
    "command", ["simsearch suggest", "simsearch check", "simsearch correct", "simsearch.cli.ispell -a"]
)
def test_a_closed_pipe_is_quiet(en, command):
    with subprocess.Popen([sys.executable, "-m", *command.split()], **PIPES) as process:
        process.stdout.close()
        assert process.communicate(b"relaible\n" * 10)[1] == b""
    assert process.returncode == 141


def wait_for(condition):
    """The limit is no measure of speed."""
    limit = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < limit
        time.sleep(0.02)
    return found


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


ROWS = b"name\n" + b"We recieved it and all is well\n" * 70_000
# Each reads stdin, which is kept open, so the signal always comes in mid-run.
WRITERS = {
    "table": ("correct -c name -o out.csv --review changes.csv --workers 2", ROWS),
    "mine": ("mine - --pairs out.csv --samples samples.jsonl", b""),
    "train": ("train - -o out.csv", ROWS[:1000]),
    "prose": ("train - --prose -o out.csv", ROWS[:1000]),
}


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("writer", WRITERS)
def test_a_stopped_run_leaves_no_temporary_file_and_no_worker(en, tmp_path, writer, stop):
    arguments, text = WRITERS[writer]
    (tmp_path / "out.csv").write_text("old")
    with subprocess.Popen(
        [sys.executable, "-m", "simsearch", *arguments.split()],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        **PIPES,
    ) as process:
        try:
            process.stdin.write(text)
            process.stdin.flush()
            wait_for(lambda: list(tmp_path.glob("*simsearch-*")))
            workers = Path(f"/proc/{process.pid}/task/{process.pid}/children")
            workers = workers.read_text().split() if workers.exists() else []
            process.send_signal(signal.Signals[stop])
            assert process.wait(60) == -signal.Signals[stop]
        finally:
            process.kill()
    assert os.listdir(tmp_path) == ["out.csv"] and (tmp_path / "out.csv").read_text() == "old"
    wait_for(lambda: not any(map(is_running, workers)))


@pytest.mark.parametrize(("action", "content"), [("SIG_DFL", "old"), ("SIG_IGN", "new")])
def test_a_hang_up_in_mid_rewrite_is_obeyed_unless_ignored(tmp_path, action, content):
    (tmp_path / "a.txt").write_text("old")
    script = f"""
import signal
from simsearch.files.rewriting import rewrite
signal.signal(signal.SIGHUP, signal.{action})
def pieces():
    yield b"old", b"new"
    signal.raise_signal(signal.SIGHUP)
rewrite("a.txt", pieces())
assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (-signal.SIGHUP if content == "old" else 0, b"")
    assert os.listdir(tmp_path) == ["a.txt"] and (tmp_path / "a.txt").read_text() == content


def test_a_stop_is_obeyed_while_a_library_blocks_its_signal(tmp_path):
    # Python runs a handler a little after its signal came, and multiprocessing may have blocked it by then.
    script = """
import _thread, signal, time
from simsearch.files import drafts
with drafts.beside("a.txt"):
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    _thread.interrupt_main(signal.SIGTERM)
    time.sleep(60)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -signal.SIGTERM
    assert os.listdir(tmp_path) == []


def test_lookups_do_not_grow_memory(en):
    command = [sys.executable, "-m", "bench.memory", "--lookups", "20000"]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    # A float leaked with each suggestion would add 5 MiB.
    assert float(report.split()[-2]) < 3
