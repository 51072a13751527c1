"""What every front end should tell the player about the state of a game."""

from minewise.engine import Game

_LOST_BY = {
    "open": "game.end.mine",
    "chord": "game.end.wrong-flag",
    "flag": "game.end.wrong-claim",
}


def remark(game: Game) -> str | None:
    """The key of a message on why the game is lost, or why a cleared board is not yet won."""
    if game.status == "lost":
        return _LOST_BY[game.moves[-1].action]
    if game.status == "playing" and game.safe_left == 0:
        return "game.flag-the-rest"
    return None
