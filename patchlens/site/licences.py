"""The licences of all that the site bundles, as one text."""

from pathlib import Path

from patchlens.site.parts import PARTS


def licences(work: Path) -> bytes:
    """From the parts as they lie unpacked in the work folder. Pyodide's package holds none, so its are kept here."""
    texts = [(path.stem, path) for path in sorted(Path(__file__).with_name("notices").glob("*.txt"))]
    for part in (part for part in PARTS if part.bundle):
        (about,) = (work / "wheels" / part.name).glob("*.dist-info")
        found = [
            path
            for path in sorted(about.rglob("*"))
            if path.is_file() and "licen" in str(path.relative_to(about)).lower()
        ]
        texts += [(f"{part.name} {part.version}: {path.relative_to(about).as_posix()}", path) for path in found]
    return "\n\n".join(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{path.read_text('utf-8')}" for title, path in texts).encode(
        "utf-8-sig"
    )
