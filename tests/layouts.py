"""One board, written in the many ways that people and programs write a table."""

import json
from itertools import chain
from string import ascii_uppercase

from patchlens.formats.cells import to_rows
from patchlens.formats.writing import write


def cells(puzzle, empty="."):
    return [[cell.number if cell else empty for cell in row] for row in to_rows(puzzle)]


def grid(puzzle, empty=".", sign=" ", line="{}", cell="{}", between="\n"):
    """In `line`, {1} counts the rows from 0, {2} from 1, and {3} from A."""
    rows = (sign.join(cell.format(token) if token != "" else "" for token in row) for row in cells(puzzle, empty))
    return between.join(line.format(row, at, at + 1, ascii_uppercase[at]) for at, row in enumerate(rows))


def header(puzzle, sign, label="{0}"):
    return sign.join(label.format(at, at + 1, ascii_uppercase[at]) for at in range(puzzle.cols))


def flat(puzzle, sign=", "):
    return grid(puzzle, 0, sign, between=sign)


def drawn(puzzle, top, middle, bottom, bar):
    top, middle, bottom = (
        left + cross.join([dash * 3] * puzzle.cols) + right for left, dash, cross, right in (top, middle, bottom)
    )
    return "\n".join([top, grid(puzzle, " ", bar, f"{bar}{{}}{bar}", "{:^3}", f"\n{middle}\n"), bottom])


def listed(puzzle, line):
    return "\n".join(line.format(r=r, c=c, n=n, R=r + 1, C=c + 1, A=ascii_uppercase[c]) for r, c, n, _ in puzzle.clues)


def markdown(puzzle, labels, line="| {} |"):
    return f"| {labels} |\n|{'---|' * (labels.count('|') + 1)}\n{grid(puzzle, '', ' | ', line)}"


GRIDS = {
    **{
        f"{sign} is empty": lambda p, sign=sign: grid(p, sign)
        for sign in (0, -1, *"*x_o#□・", "None", "null", "NaN", "NA")
    },
    "zeros and commas": lambda p: grid(p, 0, ","),
    "zeros and a last comma": lambda p: grid(p, 0, ",", "{},"),
    "dots and a last comma": lambda p: grid(p, ".", ",", "{},"),
    "rows and columns": lambda p: f"{p.rows} {p.cols}\n{grid(p, 0)}",
    "columns and rows": lambda p: f"{p.cols} {p.rows}\n\n{grid(p, 0)}",
    "size on two lines": lambda p: f"{p.rows}\n{p.cols}\n{grid(p, '-')}",
    "size with an x": lambda p: f"{p.cols}x{p.rows}\n{grid(p)}",
    "size in a spreadsheet": lambda p: f"{p.rows},{p.cols}{',' * (p.cols - 2)}\n{grid(p, '', ',')}",
    "size over last commas": lambda p: f"{p.rows}x{p.cols}\n{grid(p, '', ',', '{},')}",
    "size in words": lambda p: f"width = {p.cols}\nheight = {p.rows}\n{grid(p, 0)}",
    "a count first": lambda p: f"1\n{p.rows} {p.cols}\n{grid(p, 0)}",
    "a count of clues": lambda p: f"{p.rows} {p.cols} {len(p.clues)}\n{grid(p, 0)}",
    "zeros end the input": lambda p: f"{p.rows} {p.cols}\n{grid(p, 0)}\n0 0",
    "packed dots": lambda p: grid(p, ".", ""),
    "packed dashes": lambda p: grid(p, "-", ""),
    "packed x": lambda p: grid(p, "x", ""),
    "packed zeros under a size": lambda p: f"{p.rows} {p.cols}\n{grid(p, 0, '')}",
    "emoji": lambda p: grid(p, "⬜", "", cell="{}\ufe0f\u20e3"),
    "two signs wide": lambda p: grid(p, "--", cell="{:0>2}"),
    "three signs wide": lambda p: grid(p, "---", cell="{:0>3}"),
    "double spaced": lambda p: grid(p, 0, between="\n\n"),
    "colons": lambda p: grid(p, 0, ":"),
    "dashes between numbers": lambda p: grid(p, 0, "-"),
    "a semicolon ends each row": lambda p: grid(p, 0, ",", "{};"),
    "bullets": lambda p: grid(p, line="- {}"),
    "bold clues": lambda p: grid(p, "", " | ", "| {} |", "**{}**"),
    "size in letters": lambda p: f"w={p.cols} h={p.rows}\n{grid(p, 0)}",
    "a first row after words": lambda p: f"Here it is: {grid(p)}",
    "a title in a spreadsheet": lambda p: f"Puzzle: 5{',' * (p.cols - 1)}\n{grid(p, '', ',')}",
    "a string in a script": lambda p: f'puzzle = """{grid(p)}"""',
    "settings": lambda p: f"[Puzzle]\nName=one\n{grid(p, 0, ',', 'Row{2}={0}')}",
    "minizinc": lambda p: f"h = {p.rows};\nw = {p.cols};\ngrid = [|" + grid(p, 0, ", ", between="\n |") + "|];",
    "janko's file": lambda p: f"begin\nproblem\n{grid(p, '-')}\nsolution\n{grid(p, 1)}\nmoves\nz;aa,bb;\nend",
    "json with a size and numbers": lambda p: json.dumps({"size": [p.rows, p.cols], "numbers": p.to_dict()["clues"]}),
    "slashes": lambda p: grid(p, between=" / "),
    "ascii drawing": lambda p: drawn(p, "+-++", "+-++", "+-++", "|"),
    "box drawing": lambda p: drawn(p, "┌─┬┐", "├─┼┤", "└─┴┘", "│"),
    "a frame": lambda p: f"╔{'══' * p.cols}╗\n{grid(p, line='║ {} ║')}\n╚{'══' * p.cols}╝",
    "boxes": lambda p: grid(p, " ", "", cell="[{}]"),
    "markdown with letters": lambda p: markdown(p, header(p, " | ", "{2}")),
    "markdown with both labels": lambda p: markdown(p, " | " + header(p, " | ", "{1}"), "| {2} | {0} |"),
    "latex": lambda p: "\\begin{tabular}{ccc}\n" + grid(p, "", " & ", "{} \\\\ \\hline") + "\n\\end{tabular}",
    "html": lambda p: "<table>\n" + grid(p, " ", "", "<tr>{}</tr>", "<td>{}</td>") + "\n</table>",
    "spreadsheet letters": lambda p: "\t" + header(p, "\t", "{2}") + "\n" + grid(p, "", "\t", "{2}\t{0}"),
    "labels from 1": lambda p: f"  {header(p, ' ', '{1}')}\n{grid(p, line='{2} {0}')}",
    "labels behind a bar": lambda p: f"    {header(p, ' ', '{1}')}\n  +------\n{grid(p, line='{3} | {0}')}",
    "numbered lines": lambda p: grid(p, 0, line="{2}: {0}"),
    "named rows": lambda p: grid(p, line="Row {2}: {0}"),
    "pandas": lambda p: f"{header(p, ',')}\n{grid(p, '', ',', cell='{}.0')}",
    "pandas with its index": lambda p: f",{header(p, ',')}\n{grid(p, '', ',', '{1},{0}', '{}.0')}",
    "pandas printed": lambda p: f"    {header(p, '    ')}\n{grid(p, 'NaN', '  ', '{1}  {0}')}",
    "named columns": lambda p: f"{header(p, ',', 'col{1}')}\n{grid(p, 0, ',')}",
    "r csv": lambda p: '"",' + header(p, ",", '"V{1}"') + "\n" + grid(p, "NA", ",", '"{2}",{0}'),
    "r printed": lambda p: f"     {header(p, ' ', '[,{1}]')}\n{grid(p, 0, '    ', '[{2},]    {0}')}",
    "r by rows": lambda p: f"m <- matrix(c({flat(p)}), nrow = {p.rows}, byrow = TRUE)",
    "r by columns": lambda p: f"matrix(c{tuple(chain(*zip(*cells(p, 0), strict=True)))}, ncol={p.cols})",
    "numpy printed": lambda p: "[" + grid(p, 0, line="[{}]", cell="{}.", between="\n ") + "]",
    "numpy shown": lambda p: "array([" + grid(p, 0, ", ", "[{}]", between=",\n       ") + "], dtype=int8)",
    "numpy saved": lambda p: grid(p, 0, cell="{:.18e}"),
    "python": lambda p: f"puzzle = [\n{grid(p, 0, ', ', '    [{0}],  # row {1}')}\n]",
    "python with None": lambda p: str(cells(p, None)),
    "python tuples": lambda p: str(tuple(map(tuple, cells(p, 0)))),
    "python strings": lambda p: str([list(map(str, row)) for row in cells(p, "")]),
    "packed strings": lambda p: json.dumps(grid(p, ".", "").split(), indent=2),
    "matlab": lambda p: f"A = [{grid(p, 0, between='; ')}];",
    "matlab on lines": lambda p: f"A = [{grid(p, 0)}];",
    "java": lambda p: "int[][] board = new int[][] {\n" + grid(p, 0, ", ", "  {{{}}},") + "\n};",
    "c": lambda p: f"int board[{p.rows}][{p.cols}] = {{" + grid(p, 0, ",", "{{{}}}", between=",") + "};",
    "rust": lambda p: "let board = vec![\n" + grid(p, 0, ", ", "    vec![{}],") + "\n];",
    "yaml": lambda p: f"name: daily\ngrid:\n{grid(p, 0, ', ', '  - [{}]')}",
    "json rows": lambda p: json.dumps(cells(p, None), indent=2),
    "json with a grid": lambda p: json.dumps({"name": "daily", "grid": cells(p, 0), "solution": cells(p, 1)}),
    "json with a grid and hints": lambda p: json.dumps({"grid": cells(p, 0), "hints": []}),
    "json with a flat list": lambda p: json.dumps(
        {"width": p.cols, "height": p.rows, "cells": list(chain(*cells(p, 0)))}
    ),
    "json with a text": lambda p: json.dumps({"problem": write(p, "grid")}),
    "json with other keys": lambda p: json.dumps(
        {"width": p.cols, "height": p.rows, "clues": [{"x": c, "y": r, "value": n} for r, c, n, _ in p.clues]}
    ),
    "a result": lambda p: json.dumps({"status": "unique", "puzzle": p.to_dict()}),
    "a printed dict": lambda p: str(p.to_dict()),
    "quoted in a chat": lambda p: f"On Monday you wrote:\n{grid(p, line='> > {}')}\nAny idea?",
    "a link in a sentence": lambda p: f"Stuck on this one: {write(p, 'puzzlink')}. Bad day, any idea?",
    "a link in markdown": lambda p: "See [{0}]({0}), please".format(write(p, "puzzlink")),
    "a link in brackets": lambda p: f"The hard one (<{write(p, 'puzzlink')}>) again",
    "a link above its grid": lambda p: f"{write(p, 'puzzlink')}\n{grid(p)}",
    "an id in a sentence": lambda p: f"Try `{write(p, 'tatham')}`, it is fun.",
    "a saved game": lambda p: (
        "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :10:Rectangles\n"
        "PARAMS  :3:{}\nDESC    :9:{}\nMOVE    :8:R0,0,2,2".format(*write(p, "tatham").split(":"))
    ),
}

LISTS = {
    "from 0": lambda p: f"{p.rows} {p.cols}\n{listed(p, '{r} {c} {n}')}",
    "from 1": lambda p: f"{p.rows} {p.cols}\n{len(p.clues)}\n{listed(p, '{R} {C} {n}')}",
    "x and y": lambda p: f"{p.cols} {p.rows}\n{listed(p, '{c} {r} {n}')}",
    "the number first": lambda p: f"{p.rows}x{p.cols}\n{listed(p, '{n},{r},{c}')}",
    "under a header": lambda p: f"{p.rows} rows, {p.cols} columns, from 1\nx,y,area\n{listed(p, '{C},{R},{n}')}",
    "with no size": lambda p: listed(p, "{r} {c} {n}"),
    "tuples": lambda p: f"rows = {p.rows}\ncols = {p.cols}\nclues = {[clue[:3] for clue in p.clues]}",
    "a dict": lambda p: f"Shikaku {p.rows}x{p.cols}\n{ {clue.cell: clue.number for clue in p.clues} }",
    "json": lambda p: json.dumps({"rows": p.rows, "cols": p.cols, "clues": [clue[:3] for clue in p.clues]}),
    "pairs": lambda p: f"{p.rows} {p.cols}\n{[(clue.cell, clue.number) for clue in p.clues]}",
    "arrows": lambda p: f"{p.rows} by {p.cols}\n{listed(p, '({r}, {c}) -> {n}')}",
    "colons": lambda p: f"{p.rows} {p.cols}\n{listed(p, '{r},{c}:{n}')}",
    "assignments": lambda p: f"rows = {p.rows}\ncols = {p.cols}\n{listed(p, 'grid[{r}][{c}] = {n}')}",
    "in words": lambda p: f"{p.rows}x{p.cols}\n{listed(p, 'Row {R}, column {C}: {n}')}",
    "addresses": lambda p: f"{p.rows}x{p.cols}\n{listed(p, '{A}{R} = {n}')}",
}
