"""The reader's time and memory: python -m benchmarks.reader_speed DATA"""

from statistics import median

import patchlens
from benchmarks.measuring import cold_solve, data_folder, images, row, timed


def one_tesseract_call() -> float:
    import pytesseract  # noqa: PLC0415 - loaded last, or its memory would count in every child's peak
    from PIL import Image, ImageDraw, ImageFont  # noqa: PLC0415

    digit = Image.new("L", (48, 48), 255)
    ImageDraw.Draw(digit).text((24, 24), "4", 0, ImageFont.load_default(32), "mm")
    return timed(pytesseract.image_to_string, digit, config="--psm 10")


def main() -> None:
    folder = data_folder(__doc__) / "screenshots"
    runs = {path.name: cold_solve(path.read_bytes()) for path in images(folder)}
    slowest, largest = max(runs, key=lambda name: runs[name].seconds), max(runs, key=lambda name: runs[name].megabytes)
    phones = [run.seconds for name, run in runs.items() if "phone" in name]
    row("Cold, phone screenshots", f"median {median(phones):.2f} s", f"most {max(phones):.2f} s")
    row("Cold, slowest image", slowest, f"{runs[slowest].seconds:.2f} s")
    row("Cold, most memory", largest, f"{runs[largest].megabytes:.0f} MB")

    files = [path.read_bytes() for path in images(folder / "linkedin")]
    patchlens.solve_screenshot(files[0])
    turns = [  # so that both meet the same changes in the machine's speed
        (median(timed(patchlens.solve_screenshot, data) for _ in range(3)), one_tesseract_call()) for data in files * 3
    ]
    warm, call = (1000 * median(times) for times in zip(*turns, strict=True))
    row("Warm, LinkedIn median", f"{warm:.0f} ms", f"one Tesseract call {call:.0f} ms", f"ratio {warm / call:.2f}")


if __name__ == "__main__":
    main()
