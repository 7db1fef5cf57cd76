"""Fuzz one parser with atheris: python tests/fuzz/run.py TARGET [libFuzzer's options and corpus folders]."""

import os
import pathlib
import subprocess
import sys
import tempfile
import warnings

import atheris

# Later options override these.
CAPS = ["-max_total_time=60", "-timeout=20", "-rss_limit_mb=2048", "-malloc_limit_mb=1024", "-max_len=1024"]


def restart_with_libfuzzer_first():
    """GCC's libasan has empty coverage hooks, which would hide libFuzzer's and leave it blind."""
    [archive] = pathlib.Path(atheris.path()).glob("libclang_rt.fuzzer_no_main*.a")
    library = os.path.join(tempfile.mkdtemp(prefix="simsearch-fuzz-"), "libfuzzer.so")
    whole = ["-Wl,--whole-archive", archive, "-Wl,--no-whole-archive"]
    subprocess.run(["g++", "-shared", "-o", library, *whole, "-lpthread"], check=True)
    os.environ["LD_PRELOAD"] = f"{library} {os.environ['LD_PRELOAD']}"
    os.environ["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    os.execv(sys.executable, sys.orig_argv)


def main():
    if "libasan" in (preloaded := os.environ.get("LD_PRELOAD", "")) and "libfuzzer" not in preloaded:
        restart_with_libfuzzer_first()
    sys.path.insert(0, os.path.dirname(__file__))
    with atheris.instrument_imports(include=["simsearch"]):
        import damage
        import targets

        if "server" in sys.argv:
            import simsearch.editors.server  # noqa: F401

    if len(sys.argv) < 2 or sys.argv[1] not in targets.TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(targets.TARGETS)}")
    name, unraised = sys.argv[1], []
    # libFuzzer leaves without unwinding, so this folder stays. It holds the corpus.
    folder = pathlib.Path(tempfile.mkdtemp(prefix=f"simsearch-fuzz-{name}-"))
    (folder / "corpus").mkdir()
    for number, seed in enumerate(targets.SEEDS[name]):
        (folder / "corpus" / str(number)).write_bytes(seed)
    damage.isolate_sections()
    warnings.simplefilter("ignore", RuntimeWarning)  # numpy's, about damaged numbers
    sys.unraisablehook = lambda report: unraised.append(report.exc_value)  # a bounds check in nogil code

    def attempt(data):
        targets.attempt(name, data, folder)
        if unraised:
            raise unraised.pop()

    attempt(targets.SEEDS[name][0])  # so that building the fixtures does not count against the timeout
    options = [*CAPS, f"-artifact_prefix={folder}/", *sys.argv[2:], str(folder / "corpus")]
    atheris.Setup([sys.argv[0], *options], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
