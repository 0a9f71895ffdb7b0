"""What the project's own page is told about a table, in place of the bare view. Private to it."""

from stortok.locale.wording import Wording
from stortok.web.protocol import Json, view_of
from stortok.web.scene import animal, labels, log, scene
from stortok.web.table import Table


def about_for_page(table: Table) -> Json:
    names = labels([chair.name for chair in table.chairs])
    animals = [animal(chair.name, chair.bot) for chair in table.chairs]
    return {
        "names": [names[chair] for chair in table.seating],
        "animals": [animals[chair] for chair in table.seating],
        "chairs": table.seating,
        "solo": table.is_solo,
        "address": table.game.address if table.game and table.game.state.is_over else None,
    }


def page_snapshot(
    table: Table, chair: int | None, shared: Json, wording: Wording, moved: bool, afresh: bool
) -> Json:
    """With `afresh`, the page cannot build on what it has, and gets the whole log."""
    view, names = view_of(table, chair), shared["names"]
    own = {
        "scene": view and scene(view, names, wording, moved),
        "log": log(view, names, wording) if view and afresh else None,
    }
    return {"seat": table.seat_of(chair), "_page": shared | own}
