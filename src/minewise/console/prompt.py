"""The classroom game: one game, a question for the row and one for the column."""

from collections.abc import Mapping

from minewise.console.base import Console, clear_screen
from minewise.engine import Move


class PromptConsole(Console):
    size = "10x10/10"
    first = 0
    mine_sign = "*"

    def play(self) -> None:
        self.play_one_game()

    def signs(self) -> Mapping[str, str]:
        return {
            "hidden": "#",
            "flag": "F",
            "claimed": "F",
            "exploded": self.mine_sign,
            # A loss shows only the mine that was hit, unless the rules show the whole solution.
            "mine": self.mine_sign if self.game.rules.claims else "#",
            "wrong-flag": "!",
            "wrong-claim": "!",
        }

    def show(self) -> None:
        clear_screen()
        print(*self.board_lines(), sep="\n")
        self.show_standing()

    def ask_move(self) -> Move:
        row = self._ask("row", self.game.height)
        if isinstance(row, Move):
            return row
        column = self._ask("column", self.game.width)
        return column if isinstance(column, Move) else Move("open", row, column)

    def _ask(self, axis: str, length: int) -> int | Move:
        """A number in range, or a whole move from a player who typed one."""
        while True:
            typed, answer = self.ask(self.text(f"terminal.ask-{axis}", last=length - 1))
            if answer and len(answer.numbers) == 1 and not answer.has_letter:
                if self.in_range(answer.numbers[0], axis):
                    return answer.numbers[0]
            # A bare pair at the column question would contradict the row just given.
            elif answer and len(answer.numbers) == 2 and (axis == "row" or answer.has_letter):
                if move := self.move_from(answer):
                    return move
            elif answer and answer.has_letter:
                self.say("terminal.not-a-cell", value=typed)
            else:
                self.say("terminal.not-a-number", value=typed, last=length - 1)
