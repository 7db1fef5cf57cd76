"""Compile ext/, and install lexicons/data as simsearch.data."""

import platform
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

MSVC = sys.platform == "win32"
X86 = platform.machine().lower() in ("x86_64", "amd64")

# Fused multiply-add rounds differently, and every path must give the same scores.
COMMON = ["/O2"] if MSVC else ["-O3", "-g0", "-ffp-contract=off"]

# The search code is compiled once for each instruction set; simsearch.kernels picks one at run time.
AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
AVX512 = [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512vl", "-mavx512vbmi"]
X86_ONLY = {
    "search_avx2": ["/arch:AVX2"] if MSVC else AVX2,
    "search_avx512": ["/arch:AVX512"] if MSVC else AVX512,
}

extensions = [
    Extension(
        f"simsearch._{source.stem}",
        [source.as_posix()],
        include_dirs=["ext"],
        depends=[header.as_posix() for header in Path("ext").glob("*.h")],
        extra_compile_args=COMMON + X86_ONLY.get(source.stem, []),
    )
    for source in sorted(Path("ext").glob("*.pyx"))
    if X86 or source.stem not in X86_ONLY
]

setup(
    packages=[*find_packages(include=["simsearch*"]), "simsearch.data"],
    package_dir={"simsearch": "simsearch", "simsearch.data": "lexicons/data"},
    package_data={"simsearch": ["py.typed", "*.pyi"], "simsearch.data": ["*"]},
    ext_modules=cythonize(
        extensions,
        build_dir="build",
        include_path=["ext"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": True}},
)
