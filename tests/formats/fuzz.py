"""Fuzz one reader with atheris: `python -m tests.formats.fuzz evf -max_total_time=120`.

Whatever the bytes, a reader gives a MinewiseError, a board, or a game that can be measured and
written, and that comes back the same.
"""

import sys
import tempfile
from pathlib import Path


def main():
    import atheris

    with atheris.instrument_imports(include=["minewise.formats", "minewise.engine.mouse"]):
        from minewise import Layout, MinewiseError, formats
    from minewise.figures import game_figures
    from tests.formats.builders import BUILDERS
    from tests.formats.games import LAYOUT, WIN

    extension, *options = sys.argv[1:]

    def check(data):
        try:
            found = formats.read(data, f"a.{extension}")
        except MinewiseError as error:
            error.text()
            return
        if isinstance(found, Layout):
            assert formats.read(formats.write(found, "link")) == found
            return
        for format in ("evf", "rawvf"):
            again = formats.read(formats.write(found, format), f"a.{format}")
            assert (again.id, game_figures(again)) == (found.id, game_figures(found))

    seeds = {name: build(LAYOUT, WIN) for name, build in BUILDERS.items()}
    record = formats.read(seeds["a.rawvf"])
    seeds |= {f"ours.{format}": formats.write(record, format) for format in formats.WRITABLE}
    seeds["hex.mbf"] = seeds["ours.mbf"].hex(" ").encode()
    with tempfile.TemporaryDirectory() as corpus:
        for name, data in seeds.items():
            if name.endswith(f".{extension}"):
                Path(corpus, name).write_bytes(data)
        atheris.Setup([sys.argv[0], corpus, "-timeout=60", *options], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
