"""A misread picture with its label, as one file for a report. The scorers read it once it is unpacked."""

import io
import json

from patchlens.formats import link
from patchlens.solver.model import Json
from patchlens.ui.handlers.call import Call, Reply, bad_request, patches_from

SUFFIXES = {b"\xff\xd8": "jpg", b"RIFF": "webp"}  # the reader goes by the content, so any other may be called png


def misreading(call: Call) -> Reply:
    """The body is the picture. The query has the `puzzle` and `played` as corrected, and `read` and `read_played`."""
    import zipfile  # noqa: PLC0415 - few visits need it

    true, read = _board(call, "puzzle", "played"), _board(call, "read", "read_played")
    before, after = ({(clue["row"], clue["col"]): clue for clue in board["clues"]} for board in (read, true))
    changes = [
        {"read": before.get(cell), "corrected": after.get(cell)}
        for cell in sorted(before | after)
        if before.get(cell) != after.get(cell)
    ]
    label = true | {"label": "user-corrected", "reading": read, "corrections": changes}
    suffix = next((suffix for start, suffix in SUFFIXES.items() if call.body.startswith(start)), "png")
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(f"misreading.{suffix}", call.body)
        archive.writestr("misreading.json", json.dumps(label))
    return Reply(packed.getvalue(), "application/zip")


def _board(call: Call, clues: str, played: str) -> Json:
    try:
        (code,), patches = link.find(f"/?p={call.query[clues]}"), json.loads(call.query[played])
    except (KeyError, ValueError, RecursionError):
        raise bad_request() from None
    return link.read(code).to_dict() | {"played": patches_from(patches)}
