"""The `Lesson` that a front end shows, and how each kind is put together in words and pictures."""

from dataclasses import dataclass, field
from typing import Literal

from minewise.bot.choice import choose
from minewise.engine import Cell, Rules
from minewise.hints.chain import ProofChain
from minewise.hints.explainer import Explainer, Step
from minewise.hints.pictures import Illustrator, Picture, region_of
from minewise.hints.proofs import Pattern, Proof
from minewise.hints.prover import Prover
from minewise.solver.analysis import Analysis

# If a move rests on more proofs than this, their cells are only listed and not explained.
_MAX_CHAIN = 8
_TECHNIQUES = {
    "single": "one-number",
    "pair": "two-numbers",
    "set": "many-numbers",
    "count": "mine-count",
}
# More outlines than this around one uncertain cell could not be told apart.
_MAX_REGIONS = 2


@dataclass(frozen=True)
class Lesson:
    """Advice on the next move, which a front end can show in three stages.

    First `opening` says what kind of move there is. Then `where` and `clues` say where to look.
    Last, `steps` name `cells` and give the reason. A lesson about a guess has no `where`, and its
    one step names the safest cells.

    A front end that can draw shows `name` and `pictures` in place of `steps`.
    """

    kind: Literal["safe", "mine", "guess"]
    opening: str
    cells: list[Cell]
    """The cell to open or to flag. For a guess, the bot's choice and then the safest cells."""
    where: str = ""
    clues: list[Cell] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    mines: list[Cell] = field(default_factory=list)
    """The mines that the steps prove on the way."""
    wrong_flags: list[Cell] = field(default_factory=list)
    letters: list[tuple[Cell, str]] = field(default_factory=list)
    """The letter by which the steps name each cell, if letters were asked for."""
    choice: Cell | None = None
    """The cell that the bot would open, if the lesson is about a guess; otherwise None."""
    pattern: str | None = None
    """The name that players give its hardest proof, such as "1-2-1", or None if it has none."""
    name: str = ""
    """A heading, which names that pattern or else the technique."""
    theme: str | None = None
    """The same as a key: a pattern, "reduction", a technique or "best-guess"."""
    summary: str = ""
    """One short sentence to lead with. For a proof, it is the general rule."""
    pictures: list[Picture] = field(default_factory=list)
    """The whole lesson at a glance, with `summary` as its text, and then its steps."""

    @property
    def in_full(self) -> list[str]:
        """The whole lesson as lines of text, for a front end that cannot highlight cells."""
        return [self.opening, *(step.text for step in self.steps)]


def proof_lesson(
    chain: ProofChain, last: Proof, cell: Cell, words: Explainer, wrong_flags: list[Cell]
) -> Lesson:
    """Return the lesson that leads through the chain to `last`, which settles `cell`."""
    kind: Literal["safe", "mine"] = "safe" if cell in last.safe else "mine"
    drawing = Illustrator(chain.prover.analysis.position, words.lang, chain.flagged)
    premises, hardest = chain.premises(last), chain.hardest(last)
    mines = frozenset(mine for proof in premises for mine in proof.mines)
    steps, pictures = [], []
    if len(premises) > _MAX_CHAIN:
        # This happens when a proof by the mine count rests on every mine of a board that was played
        # without flags. The hardest proof names the lesson, so it is still explained.
        shown = [] if hardest is last else premises[premises.index(hardest) :][:_MAX_CHAIN]
        listed = [proof for proof in premises if proof not in shown]
        given_mines = frozenset(one for proof in listed for one in proof.mines)
        given_safe = frozenset(one for proof in listed for one in proof.safe)
        steps.append(words.given(given_mines, given_safe))
        pictures.append(drawing.given(given_mines, given_safe))
        premises = shown
    settled: frozenset[Cell] = frozenset()
    for proof in premises:
        # Proofs that were found together can share a cell, which only the first should prove.
        rest = proof.given(proof.mines & settled, proof.safe & settled)
        steps += words.explain(rest, chain.patterns.get(proof) if rest == proof else None)
        pictures += drawing.draw(rest)
        settled |= proof.mines | proof.safe
    # A pair can settle cells of both kinds. In words its safe cells follow from its mines, but a
    # picture shows either kind directly.
    worded = last if kind == "safe" else last._replace(safe=frozenset())
    drawn = last._replace(mines=frozenset()) if kind == "safe" else worded
    steps += words.explain(worded, chain.patterns.get(last))
    pictures += drawing.draw(drawn)

    opening = words.say(f"hints.there-is-{kind}")
    if wrong_flags:
        names, count = words.names(wrong_flags), len(wrong_flags)
        steps.append(words.step(words.say("hints.wrong-flags", cells=names, count=count)))
        pictures.append(Picture(drawing.say("wrong-flags", count=count), safe=tuple(wrong_flags)))
        opening += words.say("hints.gap") + words.say("hints.a-flag-is-wrong")
    steps.append(words.conclusion(cell, kind == "mine"))

    named = chain.patterns.get(hardest)
    name, rule = drawing.heading(hardest, named, drawn)
    clues = list(dict.fromkeys(clue.cell for proof in (*premises, last) for clue in proof.clues))
    by_count = "hints.look-and-count" if clues else "hints.count"
    return Lesson(
        kind=kind,
        opening=opening,
        cells=[cell],
        where=words.say(by_count if last.kind == "count" else "hints.look", count=len(clues)),
        clues=clues,
        steps=steps,
        mines=sorted(mines | last.mines),
        wrong_flags=wrong_flags,
        letters=list(words.letters.items()),
        pattern=named.name if named else None,
        name=name,
        theme=_theme(hardest, named),
        summary=rule,
        pictures=[
            drawing.overview(rule, drawn if hardest is last else hardest, named, drawn),
            *pictures,
        ],
    )


def _theme(proof: Proof, named: Pattern | None) -> str:
    return named.theme if named else _TECHNIQUES[proof.kind]


def unexplained_lesson(cell: Cell, is_mine: bool, words: Explainer) -> Lesson:
    """Return the lesson for a certain cell whose proof is past the solver's budget."""
    kind: Literal["safe", "mine"] = "mine" if is_mine else "safe"
    summary = words.say(f"hints.pictures.unexplained-{kind}")
    picture = Picture(summary, mines=(cell,)) if is_mine else Picture(summary, safe=(cell,))
    return Lesson(
        kind,
        summary,
        [cell],
        steps=[words.conclusion(cell, is_mine)],
        name=words.say("hints.pictures.names.set"),
        theme="many-numbers",
        summary=summary,
        pictures=[picture],
    )


def uncertain_lesson(prover: Prover, cell: Cell, words: Explainer) -> Lesson:
    """Return a cell's risk, and a way in which the numbers around it allow a mine there."""
    analysis = prover.analysis
    clues = [clue for clue in prover.clues.values() if cell in clue.hidden]
    numbers = tuple(clue.cell for clue in clues)
    risk = words.percent(analysis.probability(*cell))
    key = "rough" if not analysis.exact else "uncertain" if clues else "untouched"
    summary = words.say(f"hints.pictures.{key}", risk=risk)
    distinct = {clue.hidden: clue for clue in clues}.values()
    tightest = sorted(distinct, key=lambda clue: len(clue.hidden))[:_MAX_REGIONS]
    pictures = [Picture(summary, numbers, tuple(map(region_of, tightest)))]
    if clues and analysis.exact:
        others = sorted({one for clue in clues for one in clue.hidden} - {cell})
        mines = sorted([cell, *prover.layout_with_mine(cell, others)])
        example = Picture(
            words.say("hints.pictures.example"),
            numbers,
            mines=tuple(mines),
            safe=tuple(one for one in others if one not in mines),
            supposed=tuple(sorted([cell, *others])),
        )
        pictures.append(example)
    key = "hints.uncertain" if analysis.exact else "hints.roughly"
    return Lesson(
        "guess",
        words.say(key, place=words.place(cell), risk=risk),
        [cell],
        clues=list(numbers),
        name=words.say("hints.pictures.names.uncertain", risk=risk),
        summary=summary,
        pictures=pictures,
    )


def guess_lesson(analysis: Analysis, words: Explainer) -> Lesson:
    """Return the safest cells and the bot's choice, for a position with no safe cell."""
    if not analysis.safest:
        return Lesson("guess", words.say("hints.nothing-left"), [])
    text = words.say(
        "hints.guess" if analysis.exact else "hints.too-hard",
        count=len(analysis.safest),
        percent=words.percent(analysis.probability(*analysis.safest[0])),
    )
    steps = [words.step(words.say("hints.safest", cells=words.names(analysis.safest)))]
    name = words.say("hints.pictures.names.guess")
    if not analysis.exact:
        pictures = [Picture(text)]
        return Lesson(
            "guess", text, analysis.safest, steps=steps, name=name, summary=text, pictures=pictures
        )
    # The rules matter only on the first move, and front ends ask for a hint then only if that move
    # is not protected.
    choice = choose(analysis, Rules.named("unprotected"), "default")
    risk, chance = words.percent(choice.risk), words.percent(choice.win_chance or 0)
    place = words.place(choice.cell)
    advice = words.say(f"hints.bot.{choice.reason}", place=place, risk=risk, chance=chance)
    summary = words.say("hints.pictures.guess", risk=risk)
    reason = words.say(f"hints.pictures.bot.{choice.reason}", chance=chance)
    return Lesson(
        "guess",
        text + words.say("hints.gap") + advice,
        [choice.cell, *(cell for cell in analysis.safest if cell != choice.cell)],
        steps=steps,
        choice=choice.cell,
        name=name,
        theme="best-guess",
        summary=summary,
        pictures=[Picture(summary), Picture(reason)],
    )
