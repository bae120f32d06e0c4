"""A loopback proxy that delivers posts, and can lose their replies."""

import socket
import socketserver
import threading
from contextlib import suppress


class LossyProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream_port, self.port = upstream_port, self.server_address[1]
        self.loses_replies = False
        self.lost = 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    is_doomed = False

    def handle(self):
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", self.server.upstream_port)) as upstream,
        ):
            threading.Thread(target=self._carry_requests, args=(upstream,), daemon=True).start()
            while reply := upstream.recv(65536):
                if self.is_doomed:
                    self.server.lost += 1
                    break
                self.request.sendall(reply)

    def _carry_requests(self, upstream):
        with suppress(OSError):
            while request := self.request.recv(65536):
                self.is_doomed |= request.startswith(b"POST ") and self.server.loses_replies
                upstream.sendall(request)
            upstream.shutdown(socket.SHUT_RDWR)
