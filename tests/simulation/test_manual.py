"""The first example of docs/your-bot.md, followed as a reader would. The rest are doctests."""

import doctest
import re
import subprocess
from pathlib import Path

from tests.support.servers import MINEWISE

PAGE = (Path(__file__).parents[2] / "docs/your-bot.md").read_text(encoding="utf-8")


def test_a_reader_has_a_measured_bot_in_20_lines(tmp_path):
    source = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    typed, printed = re.search(r"\$ minewise (.*?)\n(.*?)```", PAGE, re.DOTALL).groups()
    (tmp_path / "my_bot.py").write_text(source)
    output = subprocess.check_output([*MINEWISE, *typed.split()], cwd=tmp_path, encoding="utf-8")
    assert doctest.OutputChecker().check_output(printed, output, doctest.ELLIPSIS), output
    assert source.count("\n") + 1 <= 20
