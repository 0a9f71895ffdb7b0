def check_budget(name: str, amount: int, most: int) -> None:
    if not isinstance(amount, int) or isinstance(amount, bool) or not 1 <= amount <= most:
        raise ValueError(f"{name} is a whole number from 1 to {most:,}, not {amount!r}")
