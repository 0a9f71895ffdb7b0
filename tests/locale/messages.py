"""Every message that the source marks for translation, by the catalogue file that holds it."""

from pathlib import Path

from babel.messages.extract import extract_from_file

import stortok

SOURCE = Path(stortok.__file__).parent
# A message used in several places belongs to the first.
FOLDERS = {
    "game": ["game", "locale", "bots"],
    "terminal": ["terminal", "cli"],
    "coach": ["coach"],
    "web": ["web"],
}
METHODS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
KEYWORDS = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2)}
OPTIONS = {"silent": "false", "template_string": "true", "parse_template_string": True}


def messages_by_domain():
    owners = {}
    for domain, folders in FOLDERS.items():
        for path in sorted(path for folder in folders for path in (SOURCE / folder).rglob("*")):
            if method := METHODS.get(path.suffix):
                for _, message, _, _ in extract_from_file(method, path, KEYWORDS, options=OPTIONS):
                    owners.setdefault(message, domain)
    return {domain: [m for m, owner in owners.items() if owner == domain] for domain in FOLDERS}
