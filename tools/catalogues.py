"""Brings the catalogues in line with the source: `python tools/catalogues.py`.

New messages get an empty entry, to be translated in the file that is named; unused ones go.
"""

from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_file

import stortok
from stortok.locale.catalogue import LANGUAGES, catalogue

Message = str | tuple[str, ...]

SOURCE = Path(stortok.__file__).parent
# Each catalogue file, and the sources whose messages it holds. A message goes in the first one.
SOURCES = {
    "game": ["game/**/*", "locale/*", "bots/*"],
    "table": [
        "table/*",
        "**/live/*",
        "**/table.html",
        *(f"present/**/{name}.*" for name in ("news", "play", "links", "_link")),
    ],
    "terminal": ["terminal/**/*", "cli/*"],
    "coach": [
        "**/coach/*",
        *(f"present/**/{page}.*" for page in ("coach", "replay", "game", "learn", "puzzles")),
        "**/strategy.html",
    ],
    "home": [
        "**/home/*",
        "**/results/*",
        *(f"present/**/{name}.*" for name in ("home", "results", "_result", "_profile", "_share")),
    ],
    "page": ["present/**/*"],
    "server": ["web/**/*"],
    "site": ["site/**/*"],
}
METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
KEYWORDS = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2)}
OPTIONS = {"silent": "false", "template_string": "true", "parse_template_string": True}


def messages_in_use() -> dict[Message, str]:
    """Every message that the source marks for translation, and the name of its file."""
    owners: dict[Message, str] = {}
    for name, patterns in SOURCES.items():
        for path in {path for pattern in patterns for path in SOURCE.glob(pattern)}:
            if method := METHODS.get(path.suffix):
                for _, message, _, _ in extract_from_file(method, path, KEYWORDS, options=OPTIONS):
                    owners.setdefault(message, name)
    return owners


def update(language: str, owners: dict[Message, str]) -> None:
    known = catalogue(language)
    header = (
        f'msgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {known.plural_forms}\\n"\n\n'
    )
    for name in set(owners.values()):
        path, part = SOURCE / "locale" / "catalogues" / language / f"{name}.po", Catalog()
        for message in (message for message, owner in owners.items() if owner == name):
            old = known.get(message)
            part.add(message, old.string if old and old.id == message else None)
            if not (old and old.id == message and old.string):
                print(f"{path.relative_to(SOURCE)}: translate {message!r}")
        with path.open("wb") as file:
            file.write(header.encode())
            pofile.write_po(file, part, width=0, omit_header=True, sort_output=True)


if __name__ == "__main__":
    in_use = messages_in_use()
    for language in LANGUAGES.keys() - {"en"}:
        update(language, in_use)
