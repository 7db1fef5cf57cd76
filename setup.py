"""Compile ext/, and install lexicons/data as simsearch.data. docs/building.md has the switches."""

import os
import platform
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.sdist import sdist

MSVC = sys.platform == "win32"
X86 = os.environ.get("_PYTHON_HOST_PLATFORM", platform.machine()).lower().endswith(("x86_64", "amd64"))
SANITIZE = os.environ.get("SIMSEARCH_SANITIZE") == "1"
BUILD = "build/sanitized" if SANITIZE else "build"  # the two must not share generated C or objects

# Fused multiply-add rounds differently, and every path must give the same scores.
# Python's own flags make signed integers wrap, which keeps many loops from being vectorised.
COMMON = ["/O2"] if MSVC else ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fstrict-overflow"]
SANITIZERS = ["-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if SANITIZE else []

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": SANITIZE,
    "initializedcheck": SANITIZE,
    "wraparound": False,
    "cdivision": True,
}

# The search code is compiled once for each instruction set; simsearch.index.kernels picks one at run time.
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512vl", "-mavx512vbmi", "-mavx512vpopcntdq"]
X86_ONLY = {
    "search_sse4": ["/DSIMSEARCH_SSE4"] if MSVC else ["-msse4.1", "-mpopcnt"],
    "search_avx2": ["/arch:AVX2"] if MSVC else AVX2,
    "search_avx512": ["/arch:AVX512"] if MSVC else AVX512,
}

FOLDERS = sorted(folder.as_posix() for folder in Path("ext").iterdir() if folder.is_dir())
extensions = [
    Extension(
        f"simsearch._{source.stem}",
        [source.as_posix()],
        include_dirs=FOLDERS,
        depends=[header.as_posix() for header in Path("ext").glob("*/*.h")],
        extra_compile_args=COMMON + X86_ONLY.get(source.stem, []) + SANITIZERS,
        extra_link_args=SANITIZERS,
    )
    for source in sorted(Path("ext").glob("*/*.pyx"))
    if X86 or source.stem not in X86_ONLY
]


class BuildExtensions(build_ext):
    """Generate C only when compiling, so that none reaches the sdist."""

    def run(self):
        generated = cythonize(
            self.extensions, build_dir=BUILD, include_path=FOLDERS, compiler_directives=DIRECTIVES
        )
        for extension, made in zip(self.extensions, generated, strict=True):
            extension.sources = made.sources
        super().run()


class Sources(sdist):
    """Add what setuptools cannot see: ext/ for every processor, and the recipes, tests and docs."""

    def make_release_tree(self, base_dir, files):
        patterns = ["ext/*/*.p[xy][dix]", "ext/*/*.h", "docs/**/*.*", "*.md", ".pre-commit-hooks.yaml"]
        patterns += [f"{folder}/**/*.py" for folder in ("bench", "lexicons", "tests")]
        extra = [str(path) for pattern in patterns for path in Path().glob(pattern)]
        super().make_release_tree(base_dir, sorted({*files, *extra}))


setup(
    packages=[*find_packages(include=["simsearch*"]), "simsearch.data"],
    package_dir={"simsearch": "simsearch", "simsearch.data": "lexicons/data"},
    package_data={"simsearch": ["py.typed", "*.pyi"], "simsearch.data": ["*"]},
    ext_modules=extensions,
    cmdclass={"build_ext": BuildExtensions, "sdist": Sources},
    options={"build": {"build_base": BUILD}, "build_ext": {"parallel": True}},
)
