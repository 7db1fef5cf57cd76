"""Many cores give what one gives, and a small run does not pay for them."""

import itertools
import os
import subprocess
import sys

import pytest
from commands import TYPO, fixed

from simsearch import Error
from simsearch.files.workers import FEW, in_order

pytest_plugins = ["commands"]

PAGE = b"# Title\n\n```\nWe beleived code.\n```\n\n" + b"All is well.\n" * 200 + TYPO + b"\n"
LONG = PAGE * 500


def with_process(number):
    return number, os.getpid()


def test_work_is_shared_out_in_order_and_little_is_read_ahead():
    numbers = itertools.count()
    done = list(itertools.islice(in_order(with_process, numbers, 2), 50))
    assert [(batch, number) for batch, (number, _) in done] == [(number, number) for number in range(50)]
    assert os.getpid() not in {process for _, (_, process) in done} and next(numbers) < 60


def test_a_few_batches_stay_in_this_process():
    assert {process for _, (_, process) in in_order(with_process, range(FEW), 8)} == {os.getpid()}


def test_a_worker_s_error_or_death_is_reported():
    with pytest.raises(ValueError, match="invalid literal"):
        list(in_order(int, "12345x789", 2))
    with pytest.raises(Error, match="worker process died"):
        list(in_order(os._exit, range(9), 2))


@pytest.mark.parametrize("command", [["check", "--json"], ["correct"], ["correct", "--diff"]])
def test_the_output_is_the_same_on_any_number_of_cores(run, tmp_path, command):
    (tmp_path / "d").mkdir()
    pages = {f"{number:02}.md": PAGE * (number % 9) for number in range(40)}
    for name, text in (pages | {"20.md": LONG, "25.md": b"\0", "30.md": LONG + b"\0"}).items():
        (tmp_path / "d" / name).write_bytes(text)
    arguments = [*command, "d", "missing.md", "-", "draft.txt"]
    one, three = (run(*arguments, "--workers", count, stdin=LONG) for count in (1, 3))
    assert one == three and one[0] == 2 and one[2].count("\n") == 3 and b"definitely" in one[1]


def test_many_files_are_corrected_in_place(run, tmp_path):
    paths = [tmp_path / f"{number}.md" for number in range(20)]
    for path in paths:
        path.write_bytes(PAGE * 20)
    assert run("correct", "-i", "--workers", 2, *paths) == (0, b"", "")
    assert {path.read_bytes() for path in paths} == {PAGE.replace(TYPO, fixed(TYPO)) * 20}


def test_workers_leave_a_file_on_stdin_where_it_is(en, tmp_path):
    text = (b"All is well.\n" * 200 + TYPO) * 900
    (tmp_path / "a.txt").write_bytes(text)
    with open(tmp_path / "a.txt", "rb") as file:
        command = [sys.executable, "-m", "simsearch", "correct", "--workers", "2"]
        assert subprocess.run(command, stdin=file, capture_output=True).stdout == fixed(text)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
@pytest.mark.parametrize("command", ["check", "correct"])
@pytest.mark.parametrize("one_core", [False, True])
def test_no_pool_is_imported_for_a_small_run_or_on_one_core(en, command, one_core):
    script = f"""
import os, sys
from simsearch.cli import main
if {one_core}:
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
main([{command!r}])
print(sorted(sys.modules.keys() & {{"multiprocessing", "concurrent.futures"}}), file=sys.stderr)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], input=LONG if one_core else PAGE, capture_output=True
    )
    assert done.stderr == b"[]\n"
