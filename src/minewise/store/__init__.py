"""Games and settings in a database."""

from minewise.store.store import Best, Store, StoredGame

__all__ = ["Best", "Store", "StoredGame"]
