import pytest


def test_the_rules_in_force_are_explained(stortok):
    assert "picks any card from the pile" in stortok("rules").words
    assert "only a higher card of the same suit" in stortok("rules --rules swedish").words
    assert "House rules" in stortok("rules --rules draw=always").words


@pytest.mark.parametrize(
    ("environment", "option", "ranks"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "", "V D R A"),
        ({"LANG": "fr_FR", "LC_ALL": "sv_SE"}, "", "Kn D K E"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "", "J Q K A"),
        ({"LANG": "en_US", "LANGUAGE": "de:sv"}, "", "Kn D K E"),
        ({"LANG": "sv_SE"}, "--lang FR", "V D R A"),
    ],
)
def test_the_language(stortok, monkeypatch, environment, option, ranks):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert ranks in stortok(f"rules {option}").words
