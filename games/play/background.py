def start() -> None:
    pass


def stop() -> None:
    pass
