"""Compiles the solver's core. Without a C compiler the same files run as plain Python."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# A module is compiled if a .pxd beside it gives its C types.
SOURCES = [
    next(path for path in (types.with_suffix(".pyx"), types.with_suffix(".py")) if path.exists())
    for types in sorted(Path("src").rglob("*.pxd"))
]
# Fused multiply-add would change the last bit, and both builds must give the same answers.
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off"]

extensions = cythonize(
    [
        Extension(".".join(path.with_suffix("").parts[1:]), [str(path)], extra_compile_args=FLAGS)
        for path in SOURCES
    ],
    build_dir="build",
    include_path=["src"],
    compiler_directives={
        "language_level": 3,
        "annotation_typing": False,  # The annotations are for mypy.
        "infer_types": True,
        "cdivision": True,
    },
)
for extension in extensions:
    extension.optional = True

setup(ext_modules=extensions, options={"build_ext": {"parallel": True}})
