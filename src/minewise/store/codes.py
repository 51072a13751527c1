"""Secrets that people type: recovery codes and join codes."""

import hashlib
import secrets
import unicodedata

_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: none is easily taken for another.
_MISREAD = str.maketrans("OIL", "011")


def new_code(groups: int) -> str:
    """Each group holds 20 random bits."""
    return "-".join("".join(secrets.choice(_SIGNS) for _ in range(4)) for _ in range(groups))


def code_hash(typed: str) -> str:
    """The same whatever the letter case, spaces, dashes or width of the characters."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_MISREAD)
    return secret_hash("".join(filter(str.isalnum, plain)))


def secret_hash(secret: str) -> str:
    """These secrets are too random to be guessed, so they need no salt and no slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
