"""The rules in force, as a page of text."""

from stortok.game import Rank, Rules
from stortok.locale.rules_text import rules_sections, rules_summary, rules_title
from stortok.terminal.screen import Screen


def show_rules(screen: Screen, rules: Rules) -> None:
    wording = screen.wording
    _ = wording.gettext
    screen.heading(screen.text(f"Stortok · {rules_title(rules, wording)}", "bold"))
    screen.say(rules_summary(rules, wording))
    screen.say(_("Ranks, weakest first: {ranks}").format(ranks=" ".join(map(wording.letter, Rank))))
    for section in rules_sections(rules, wording):
        screen.say()
        screen.say(section.title, "bold")
        screen.say(section.text, margin="  ")
