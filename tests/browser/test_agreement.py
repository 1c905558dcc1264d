"""What exists in both JavaScript and Python gives the same answers."""

from itertools import product
from random import Random

import patchlens
from patchlens.render.colours import patch_colours, to_hex
from patchlens.render.emoji import emoji_grid
from patchlens.render.screen_scenes import SIDES
from patchlens.solver.candidates import size_chains
from patchlens.solver.checker import broken_rule
from patchlens.solver.limits import MAX_NUMBER, MAX_SIDE
from patchlens.solver.model import RULES, SHAPES, Content, Patch
from patchlens.solver.phrases import content_name
from tests.helpers import parse, random_puzzle


def test_the_rule_checkers_agree(visit):
    rng, cases, expected = Random(0), [], []
    for _ in range(600):
        puzzle = random_puzzle(rng)
        patches = [list(patch) for patch in patchlens.solve(puzzle).patches]
        top, left = rng.randrange(puzzle.rows), rng.randrange(puzzle.cols)
        patch = [top, left, rng.randint(1, puzzle.rows - top), rng.randint(1, puzzle.cols - left)]
        if patches and rng.random() < 0.5:
            rng.choice(patches)[rng.randrange(4)] += rng.choice((-1, 1))
        cases.append([puzzle.to_dict(), patch, patches])
        fault = broken_rule(puzzle, [patch])
        expected.append([None if fault == "gap" else fault, broken_rule(puzzle, patches) is None])
    script = """async (cases) => {
      const { brokenRule, solves } = await import("/web/core/puzzle.js");
      return cases.map(([puzzle, patch, patches]) => [brokenRule(puzzle, patch), solves(puzzle, patches)]);
    }"""
    assert visit().evaluate(script, cases) == expected
    assert {fault for fault, _ in expected} == {None, "no-clue", "two-clues", "size", "shape"}
    assert {solved for _, solved in expected} == {True, False}


def test_the_emoji_agree(visit):
    results = [patchlens.solve(patchlens.generate("shikaku", (9, 12), seed=seed)) for seed in range(6)]
    cases = [(one, patch_colours(one.patches, {})) for one in results]
    cases += [(one, [(200, 30, 30)] * len(one.patches)) for one in results]  # all want the same square
    script = """async (cases) => {
      const { emojiGrid } = await import("/web/core/emoji.js");
      return cases.map((one) => emojiGrid(...one));
    }"""
    sent = [[one.puzzle.to_dict(), one.to_dict()["patches"], list(map(to_hex, colours))] for one, colours in cases]
    assert visit().evaluate(script, sent) == [emoji_grid(one.puzzle, one.patches, colours) for one, colours in cases]


def test_links_round_trip(visit):
    rng = Random(0)
    puzzles = [random_puzzle(rng, rng.choice((3, 40))) for _ in range(100)] + [parse("100x100:" + "z" * 384 + "o9999")]
    script = """async (puzzles) => {
      const { decode, codeOf } = await import("/web/core/link.js");
      return puzzles.map(codeOf).map((code) => [code, decode(code)]);
    }"""
    for puzzle, (code, decoded) in zip(puzzles, visit().evaluate(script, [p.to_dict() for p in puzzles]), strict=True):
        assert parse(f"http://localhost/?p={code}") == patchlens.Puzzle.from_dict(decoded) == puzzle


CONTENTS = [Content(number, shape) for number in (None, 0, 1, 2, 6, 7, 12, 49, 50) for shape in SHAPES]


def test_the_sizes_of_a_clue_agree(visit):
    cases = list(product(RULES, ((1, 1), (1, 7), (7, 7), (9, 4)), CONTENTS))
    script = """async (cases) => {
      const { sizesOf } = await import("/web/core/puzzle.js");
      return cases.map(([rule, [rows, cols], [number, shape]]) => sizesOf({ rule, rows, cols }, { number, shape }));
    }"""
    expected = [
        sorted(list(size) for chain in size_chains(rule, *content, *board) for size in chain)
        for rule, board, content in cases
    ]
    assert visit().evaluate(script, cases) == expected


def test_names_and_limits_agree(visit):
    script = """async (contents) => {
      const { MAX_NUMBER, MAX_SIDE } = await import("/web/core/puzzle.js");
      const { contentName } = await import("/web/core/names.js");
      return [MAX_NUMBER, MAX_SIDE, ...contents.map(contentName)];
    }"""
    names = visit().evaluate(script, [None, *(content._asdict() for content in CONTENTS)])
    assert names == [MAX_NUMBER, MAX_SIDE, *map(content_name, [None, *CONTENTS])]


def test_the_sizes_of_badges_agree(visit):
    cell, sides = visit().evaluate("import('/web/board/figures.js').then(({ CELL, SIDES }) => [CELL, SIDES])")
    assert {shape: (across / cell, down / cell) for shape, (across, down) in sides.items()} == SIDES


def test_the_colours_agree(visit):
    rng = Random(0)
    boards = [patchlens.solve(random_puzzle(rng, 12)).patches for _ in range(60)]
    boards.append([Patch(row, col, 1, 1) for row in range(20) for col in range(20)])
    script = """async (boards) => {
      const { patchColours } = await import("/web/core/colours.js");
      return boards.map(patchColours);
    }"""
    assert visit().evaluate(script, boards) == [list(map(to_hex, patch_colours(board, {}))) for board in boards]
