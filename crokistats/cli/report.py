"""crokistats report"""


def report() -> None:
    raise NotImplementedError
