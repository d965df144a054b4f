"""The child process's main function."""

import logging
import os
import socket
import threading
from pathlib import Path

import waitress

from kiosk.common.child import Parent, serve
from kiosk.messages.phones import Serve
from kiosk.phones.server.guards import MOST_UPLOAD
from kiosk.phones.server.kiosk_link import KioskLink
from kiosk.phones.server.routes import make_app


def work(parent: Parent) -> None:
    os.nice(10)  # a flood of requests must not take the processor from the buttons or the ears
    link = KioskLink(parent)
    logging.getLogger().addHandler(link.log_handler())
    while not isinstance(orders := link.receive(), Serve):
        pass
    server = waitress.create_server(
        make_app(link, orders.host, Path(orders.data)),
        sockets=[socket.socket(fileno=orders.socket)],
        threads=4,
        connection_limit=200,
        channel_timeout=15,
        cleanup_interval=5,
        max_request_header_size=16_384,
        max_request_body_size=MOST_UPLOAD,
        ident="Bound Kiosk",
    )
    serving = threading.Thread(target=server.run, daemon=True)
    link.wait_for_news()
    serving.start()
    while serving.is_alive():
        link.receive()


if __name__ == "__main__":
    serve(work)
