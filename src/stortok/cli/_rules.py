"""`stortok rules`"""

from stortok.cli._options import LanguageOption, RulesOption, read_language, read_rules


def rules(rules: RulesOption = None, lang: LanguageOption = None) -> None:
    """Explain the rules."""
    from stortok.terminal._rules import show_rules
    from stortok.terminal._screen import Screen

    show_rules(Screen(read_language(lang)), read_rules(rules))
