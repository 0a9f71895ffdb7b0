"""The browser's own ways of saying no."""

from stortok.game.text import N_
from stortok.table.refusals import Refused


class Unable(Refused):
    SENTENCES = {  # noqa: RUF012
        "no_table": N_(
            "There is no such table in this browser. "
            "A table stays in the browser in which it was started."
        ),
        "no_game": N_(
            "There is no such game in this browser. Ask for the link that the Share button gives."
        ),
        "bad_link": N_("This link is damaged or cut short. Ask for it to be sent again."),
        "too_long": N_("This game is too long for a link. Download it and send the file."),
        "storage_full": N_(
            "This browser's storage is full, so nothing was saved. Free some space and try again."
        ),
        "no_storage": N_(
            "This browser does not let Stortok save games. "
            "Allow cookies and site data for this site, or leave private browsing."
        ),
        "newer": N_(
            "This was saved by a newer version of Stortok. Close its other tabs and open it again."
        ),
        "damaged": N_("What this browser has saved of this game is damaged."),
        "fault": N_("Something went wrong, and nothing has changed. Reload the page."),
    }
