"""The three games, and which of them a puzzle is. A puzzle does not say so itself: it has only a rule and clues."""

from typing import Literal, get_args

from patchlens.solver.model import Puzzle, Rule

Game = Literal["patches", "shikaku", "sashikaku"]
GAMES: tuple[Game, ...] = get_args(Game)


def rule_of(game: Game) -> Rule:
    return "difference" if game == "sashikaku" else "area"


def game_of(puzzle: Puzzle) -> Game:
    """The game that these clues belong to. `gameName` in ui/web/core/badges.js is the same for the pages."""
    if puzzle.rule == "difference":
        return "sashikaku"
    return "patches" if has_shapes(puzzle) or has_blanks(puzzle) else "shikaku"


def has_shapes(puzzle: Puzzle) -> bool:
    """Whether any clue asks for a square, wide or tall patch."""
    return any(clue.shape != "any" for clue in puzzle.clues)


def has_blanks(puzzle: Puzzle) -> bool:
    """Whether any clue has no number."""
    return any(clue.number is None for clue in puzzle.clues)
