"""The licences of all that the site bundles, as one text."""

from collections.abc import Mapping
from pathlib import Path

from patchlens.site.packages import PARTS


def licences(work: Path, others: Mapping[str, str]) -> bytes:
    """From the parts as they lie unpacked in the work folder. Pyodide's package holds none, so its are kept here."""
    paths = {path.stem: path for path in sorted(Path(__file__).with_name("notices").glob("*.txt"))}
    for part in (part for part in PARTS if part.bundle):
        (about,) = (work / "wheels" / part.name).glob("*.dist-info")
        names = sorted(path.relative_to(about).as_posix() for path in about.rglob("*") if path.is_file())
        paths |= {f"{part.name} {part.version}: {name}": about / name for name in names if "licen" in name.lower()}
    texts = {title: path.read_text("utf-8") for title, path in paths.items()} | dict(others)
    headed = (f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text}" for title, text in texts.items())
    return "\n\n".join(headed).encode("utf-8-sig")
