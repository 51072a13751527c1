"""Random games, checked against a slow model that is written straight from the rules."""

from hypothesis import given, settings
from hypothesis import strategies as st

from minewise import RULE_SETS, Game, Layout, Position


@st.composite
def layouts(draw, longest=6):
    width = draw(st.integers(1, longest))
    height = draw(st.integers(2 if width == 1 else 1, longest))
    cells = width * height
    most = draw(st.sampled_from([1 + cells // 6, cells - 1]))
    mines = draw(st.sets(st.integers(0, cells - 1), min_size=1, max_size=most))
    start = draw(st.none() | st.sampled_from([at for at in range(cells) if at not in mines]))
    mask = bytes(at in mines for at in range(cells))
    return Layout(width, height, mask, None if start is None else divmod(start, width))


class Model:
    def __init__(self, layout, rules):
        self.rules, self.mines = rules, layout.mine_cells
        self.cells = {(r, c) for r in range(layout.height) for c in range(layout.width)}
        self.open, self.flags, self.hit = set(), set(), set()

    def around(self, cell):
        return {c for c in self.cells if max(abs(c[0] - cell[0]), abs(c[1] - cell[1])) == 1}

    def number(self, cell):
        return len(self.around(cell) & self.mines)

    @property
    def status(self):
        if self.rules == "survey":
            lost, won = self.flags - self.mines, self.mines <= self.flags | self.hit
            begun = self.open or self.flags or self.hit
        else:
            lost, won, begun = self.hit, self.open == self.cells - self.mines, self.open
            won = won and (self.rules != "flag-all" or self.flags == self.mines)
        return "lost" if lost else "won" if won else "playing" if begun else "ready"

    def play(self, action, cell):
        if self.status in ("won", "lost"):
            return
        if action == "open":
            self.dig(cell)
        elif action == "flag" and cell not in self.open | self.hit:
            self.flags = self.flags | {cell} if self.rules == "survey" else self.flags ^ {cell}
        elif action == "chord" and self.rules != "survey" and cell in self.open:
            satisfied = len(self.around(cell) & self.flags) == self.number(cell)
            for neighbour in self.around(cell) if satisfied else ():
                self.dig(neighbour)

    def dig(self, cell, passed=None):
        if cell in self.open:
            return
        if cell in self.flags:
            if passed is None or cell in passed or self.rules != "flag-all":
                return
        elif cell in self.mines:
            self.hit.add(cell)
            return
        else:
            self.open.add(cell)
        passed = set() if passed is None else passed
        passed.add(cell)
        if self.number(cell) == 0 and self.rules != "survey":
            for neighbour in self.around(cell):
                self.dig(neighbour, passed)

    def look(self, cell):
        mine, status, survey = cell in self.mines, self.status, self.rules == "survey"
        if cell in self.hit:
            return "exploded", None
        if cell in self.flags and survey:
            return "claimed" if mine else "wrong-claim", None
        if cell in self.flags:
            return "wrong-flag" if status == "lost" and not mine else "flag", None
        if mine and status in ("won", "lost"):
            return "flag" if status == "won" else "mine", None
        if cell in self.open or (survey and status == "lost"):
            return "open", self.number(cell)
        return "hidden", None


def draw_moves(data, layout):
    """Mostly sensible moves, or hardly any game would last."""
    cells = st.tuples(st.integers(0, layout.height - 1), st.integers(0, layout.width - 1))
    actions = st.sampled_from(["right"] * 4 + ["chord", "chord", "flag", "open"])
    for action, cell in data.draw(st.lists(st.tuples(actions, cells), min_size=10, max_size=40)):
        right = "flag" if cell in layout.mine_cells else "open"
        yield right if action == "right" else action, cell


@settings(max_examples=400)
@given(layouts(), st.sampled_from(list(RULE_SETS)), st.data())
def test_every_move_does_what_the_rules_say(layout, rules, data):
    game, model = Game(layout, rules), Model(layout, rules)
    for action, cell in draw_moves(data, layout):
        before = {one: game.look(*one) for one in model.cells}
        game.play(action, *cell)
        model.play(action, cell)
        after = {one: game.look(*one) for one in model.cells}
        assert after == {one: model.look(one) for one in model.cells}
        assert game.status == model.status
        assert game.errors == (len(model.hit) if rules == "survey" else 0)
        assert sorted(game.changed) == sorted(one for one in after if after[one] != before[one])
        if rules != "survey":
            assert game.counter == layout.mines - str(game.position).count("F")
        assert Position.parse(str(game.position), layout.mines) == game.position


@given(layouts(), st.sampled_from(list(RULE_SETS)), st.data())
def test_a_game_goes_on_after_a_take_back_as_if_the_move_was_never_made(layout, rules, data):
    def facts(game):
        return game.looks, game.position, game.status, game.counter, game.safe_left, game.moves

    game, careful = Game(layout, rules), Game(layout, rules)
    for action, cell in draw_moves(data, layout):
        game.play(action, *cell)
        if game.status == "lost":
            game.open(0, 0)  # A click on a lost game must not get in the way.
            game.take_back()
        else:
            careful.play(action, *cell)
        assert facts(game) == facts(careful)


@given(layouts(longest=12))
def test_a_layout_survives_its_text_and_its_id(layout):
    assert Layout.parse(str(layout)) == layout
    assert Layout.from_id(layout.id) == layout


@given(st.integers(2, 7), st.integers(1, 7), st.integers(), st.data())
def test_a_protected_first_move_is_free_however_dense_the_board(width, height, seed, data):
    mines = data.draw(st.integers(1, width * height - 1))
    cell = data.draw(st.tuples(st.integers(0, height - 1), st.integers(0, width - 1)))
    for rules in ("modern", "classic"):
        game = Game.new(f"{width}x{height}/{mines}", rules=rules, seed=seed)
        game.open(*cell)
        assert game.look(*cell).state == "open"
        assert (game.layout.mines, game.layout.start) == (mines, cell)
        room = width * height - 1 - len(Model(game.layout, rules).around(cell))
        if rules == "modern" and mines <= room:
            assert game.look(*cell).number == 0
