"""The end of each --help."""

EXIT = "Exit status: 0 when every puzzle is unique and nothing is in doubt,\n2 for unusable input, else 1."
EXAMPLES = {
    "": """
        patchlens                     # open the page
        patchlens --lan               # also for a phone on this network
        patchlens shot.png            # solve a screenshot
        patchlens puzzles/            # or all that is in a folder
        patchlens hint shot.png       # just the next thing to do
        patchlens print --help        # a verb's flags and examples
    """,
    "solve": """
        patchlens solve shot.png
        patchlens solve shot.png --picture answer.png --on-screenshot
        patchlens solve puzzles/ --json
        patchlens solve "https://puzz.link/p?shikaku/4/4/4h4h2k6i"
    """,
    "explain": """
        patchlens explain shot.png
        patchlens explain puzzles/ --json
    """,
    "hint": """
        patchlens hint shot.png       # with the patches that you have drawn
        patchlens hint shot.png --picture why.png
        patchlens hint shot.png --json
    """,
    "check": """
        patchlens check scans.pdf     # exits with 0 only if every sheet is done
        patchlens check photos/ --out marked.pdf
        patchlens check scans.pdf --out marked.pdf --out marks.csv
    """,
    "convert": """
        patchlens convert shot.png --to text
        patchlens convert "https://puzz.link/p?shikaku/4/4/4h4h2k6i" --to json
    """,
    "generate": """
        patchlens generate
        patchlens generate --game sashikaku --size 6x6 --difficulty hard
        patchlens generate --game shikaku --count 6 --seed 1 > week.jsonl
        patchlens generate --game shikaku --size 8x8 --numbers 3,4,6,8,9,12
    """,
    "print": """
        patchlens print shot.png --out today.pdf --title "Friday's Patches"
        patchlens print puzzles/ --out book.pdf --per-page 4 --answers
        patchlens generate --count 6 | patchlens print - --out week.pdf
        patchlens generate --count 28 | patchlens print - --out set.pdf --per-page 1 --name-line
    """,
    "site": """
        patchlens site public/        # then put that folder on any static host
    """,
}


def epilog(verb: str) -> str:
    lines = [f"  {line.strip()}" for line in EXAMPLES[verb].strip().splitlines()]
    return "\n".join(["examples:", *lines, *["", EXIT] * (not verb)])
