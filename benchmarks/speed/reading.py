"""The reader, cold and warm, and on the next frame of a live view."""

import io
from collections.abc import Callable, Iterable
from functools import partial
from statistics import median

import numpy as np
import pytesseract
from PIL import Image, ImageDraw, ImageFont

import patchlens
from benchmarks.measuring import cold_solve, images, row, timed
from benchmarks.speed.bench import Bench
from patchlens.options import Options
from patchlens.reader.entry import read_page, read_picture
from patchlens.solver.deadline import Deadline
from patchlens.vision.picture import Picture

Job = Callable[[], object]
PHOTO_SIZE = 3000, 4000


def one_tesseract_call() -> Job:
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
    last = read_page(data, None, Options(), Deadline()).main_board()
    assert last.picture
    pixels = np.roll(last.picture.pixels, shake, axis=(0, 1))
    return lambda: read_picture(Picture(pixels), Options(), Deadline(), last=last)


def enlarged(photo: bytes) -> bytes:
    Image.open(io.BytesIO(photo)).resize(PHOTO_SIZE).save(packed := io.BytesIO(), "JPEG", quality=92)
    return packed.getvalue()


def measure(bench: Bench) -> None:
    runs = {path.name: cold_solve(path.read_bytes()) for path in images(bench.data / "screenshots")}
    slowest, largest = max(runs, key=lambda name: runs[name].seconds), max(runs, key=lambda name: runs[name].megabytes)
    phones = [run.seconds for name, run in runs.items() if "phone" in name]
    row("Cold, phone screenshots", f"median {median(phones):.2f} s", f"most {max(phones):.2f} s")
    row("Cold, slowest image", slowest, f"{runs[slowest].seconds:.2f} s")
    row("Cold, most memory", largest, f"{runs[largest].megabytes:.0f} MB")

    files, photos = bench.screenshots, [path.read_bytes() for path in bench.photos[::2]]
    clean, calls = [partial(patchlens.solve_screenshot, file) for file in files], [one_tesseract_call()] * len(files)
    in_turns("Warm, LinkedIn median", clean, "one Tesseract call", calls)
    in_turns("Its next frame", map(next_frame, files), "one Tesseract call", calls)
    in_turns("A photo's next frame", map(next_frame, photos), "one Tesseract call", calls)
    in_turns("The same, shaken", (next_frame(photo, 12) for photo in photos), "one Tesseract call", calls)
    large = [partial(patchlens.solve_screenshot, enlarged(photo)) for photo in photos]
    in_turns("A 12-megapixel photo", large, "a clean screenshot", clean)
