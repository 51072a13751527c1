import pytest

from minewise.formats.names import guess_text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Núñez", "utf-8"),
        ("Muñoz", "cp1252"),
        ("Jürgen Müller", "cp1252"),
        ("王嘉宁", "gbk"),
        ("Wang王", "gbk"),
        ("abc扫雷def", "gbk"),
    ],
)
def test_a_name_is_read_in_the_encoding_that_makes_sense_of_it(name, encoding):
    assert guess_text(name.encode(encoding)) == name
