"""Keeps a killed run from leaving its processes behind."""

import os
from threading import Thread
from time import sleep


def exit_with_parent() -> None:
    """End this process soon after the one that started it has gone."""
    parent = os.getppid()

    def watch() -> None:
        while os.getppid() == parent:
            sleep(0.5)
        os._exit(1)

    Thread(target=watch, daemon=True).start()
