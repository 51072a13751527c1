"""Other programs' recordings and boards, in and out."""

from minewise.formats.choosing import EXTENSIONS, LARGEST_FILE, WRITABLE, format_for, read, write
from minewise.formats.files import RecordedGame, load, read_file, save
from minewise.formats.names import safe_name

__all__ = [
    "EXTENSIONS",
    "LARGEST_FILE",
    "WRITABLE",
    "RecordedGame",
    "format_for",
    "load",
    "read",
    "read_file",
    "safe_name",
    "save",
    "write",
]
