"""The reader's time and memory: python -m benchmarks.reader_speed DATA"""

import io
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

import patchlens
from benchmarks.measuring import cold_solve, data_folder, images, row, timed

if TYPE_CHECKING:
    from patchlens.vision.picture import Pixels

Job = Callable[[], object]
PHOTO_SIZE = 3000, 4000
PHOTOS = 14


def one_tesseract_call() -> Job:
    import pytesseract  # noqa: PLC0415 - loaded last, or its memory would count in every child's peak
    from PIL import Image, ImageDraw, ImageFont  # noqa: PLC0415

    digit = Image.new("L", (48, 48), 255)
    ImageDraw.Draw(digit).text((24, 24), "4", 0, ImageFont.load_default(32), "mm")
    return partial(pytesseract.image_to_string, digit, config="--psm 10")


def in_turns(name: str, jobs: Iterable[Job], other_name: str, others: Iterable[Job]) -> None:
    """So that both meet the same changes in the machine's speed."""
    pairs = list(zip(jobs, others, strict=False))
    turns = [[median(timed(job) for _ in range(3)) for job in pair] for pair in pairs * 2]
    own, other = (1000 * median(times) for times in zip(*turns, strict=True))
    row(name, f"{own:.0f} ms", f"{other_name} {other:.0f} ms", f"ratio {own / other:.2f}")


def next_frame(data: bytes, shake: int = 0) -> Job:
    """Reads the same picture again, moved by so many pixels, as a live view would."""
    import numpy as np  # noqa: PLC0415 - as above

    from patchlens.options import Options  # noqa: PLC0415
    from patchlens.reader.entry import read_page, read_picture  # noqa: PLC0415
    from patchlens.solver.deadline import Deadline  # noqa: PLC0415
    from patchlens.vision.picture import Picture  # noqa: PLC0415

    last = read_page(data, None, Options(), Deadline()).main_board()
    assert last.picture
    pixels: Pixels = np.roll(last.picture.pixels, shake, axis=(0, 1))
    return lambda: read_picture(Picture(pixels), Options(), Deadline(), last=last)


def paper(data: Path) -> list[bytes]:
    """Simulated photos of every hardship."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([sys.executable, data / "tools" / "paper.py", "--out", scratch], check=True, capture_output=True)
        paths = images(Path(scratch))
        return [path.read_bytes() for path in paths[:: len(paths) // PHOTOS + 1]]


def enlarged(photo: bytes) -> bytes:
    from PIL import Image  # noqa: PLC0415

    Image.open(io.BytesIO(photo)).resize(PHOTO_SIZE).save(packed := io.BytesIO(), "JPEG", quality=92)
    return packed.getvalue()


def main() -> None:
    data = data_folder(__doc__)
    runs = {path.name: cold_solve(path.read_bytes()) for path in images(data / "screenshots")}
    slowest, largest = max(runs, key=lambda name: runs[name].seconds), max(runs, key=lambda name: runs[name].megabytes)
    phones = [run.seconds for name, run in runs.items() if "phone" in name]
    row("Cold, phone screenshots", f"median {median(phones):.2f} s", f"most {max(phones):.2f} s")
    row("Cold, slowest image", slowest, f"{runs[slowest].seconds:.2f} s")
    row("Cold, most memory", largest, f"{runs[largest].megabytes:.0f} MB")

    files, photos = [path.read_bytes() for path in images(data / "screenshots" / "linkedin")], paper(data)
    clean, calls = [partial(patchlens.solve_screenshot, file) for file in files], [one_tesseract_call()] * len(files)
    in_turns("Warm, LinkedIn median", clean, "one Tesseract call", calls)
    in_turns("Its next frame", map(next_frame, files), "one Tesseract call", calls)
    in_turns("A photo's next frame", map(next_frame, photos), "one Tesseract call", calls)
    in_turns("The same, shaken", (next_frame(photo, 12) for photo in photos), "one Tesseract call", calls)
    large = [partial(patchlens.solve_screenshot, enlarged(photo)) for photo in photos]
    in_turns("A 12-megapixel photo", large, "a clean screenshot", clean)


if __name__ == "__main__":
    main()
