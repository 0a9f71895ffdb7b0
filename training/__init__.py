"""Produces the weights that ship with Stortok: `python -m training --help`."""
