"""A listening socket that fails when a test tells it to."""

import socket

from tools.phones.table import LOOPBACK


class FailingListener(socket.socket):
    """Each accept raises the next of `errors`, for as long as there is one."""

    def __init__(self):
        super().__init__()
        self.errors = iter(())
        self.bind((LOOPBACK, 0))
        self.listen()

    def accept(self):
        if error := next(self.errors, None):
            raise error
        return super().accept()
