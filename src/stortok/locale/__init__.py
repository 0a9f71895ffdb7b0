"""The wording of cards, events and refusals in each language."""
