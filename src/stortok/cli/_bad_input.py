class BadInput(Exception):
    """Ends the program with this one message on standard error, and exit status 2."""
