"""What exists in both JavaScript and Python gives the same answers."""

from random import Random

import patchlens
from patchlens.solver.checker import broken_rule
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
      const { brokenRule, solves } = await import("/web/shared/puzzle.js");
      return cases.map(([puzzle, patch, patches]) => [brokenRule(puzzle, patch), solves(puzzle, patches)]);
    }"""
    assert visit().evaluate(script, cases) == expected
    assert {fault for fault, _ in expected} == {None, "no-clue", "two-clues", "size", "shape"}
    assert {solved for _, solved in expected} == {True, False}


def test_links_round_trip(visit):
    rng = Random(0)
    puzzles = [random_puzzle(rng, rng.choice((3, 40))) for _ in range(100)] + [parse("100x100:" + "z" * 384 + "o9999")]
    script = """async (puzzles) => {
      const { decode, encode } = await import("/web/shared/link.js");
      return puzzles.map(encode).map((code) => [code, decode(code)]);
    }"""
    for puzzle, (code, decoded) in zip(puzzles, visit().evaluate(script, [p.to_dict() for p in puzzles]), strict=True):
        assert parse(f"http://localhost/?p={code}") == patchlens.Puzzle.from_dict(decoded) == puzzle
