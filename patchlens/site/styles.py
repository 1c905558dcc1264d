"""A page's style sheets, for the served page and the app alike."""

from pathlib import Path

FOLDERS = {"solve": ("solve", "classroom", "live"), "play": ("play",)}  # in ui/web/, besides those that both pages use


def styles_of(page: str, web: Path) -> str:
    paths = (path for folder in ("shell", "board", *FOLDERS[page]) for path in sorted((web / folder).glob("*.css")))
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)
