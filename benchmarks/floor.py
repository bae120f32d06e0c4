"""The floor: a bare Flask route that makes one SQLite commit, on the same server as the app."""

import sqlite3
import sys
from threading import Lock

import uvicorn
from a2wsgi import WSGIMiddleware
from flask import Flask


def main(path: str, port: int) -> None:
    database, lock = sqlite3.connect(path, check_same_thread=False), Lock()
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS taps (n)"
    )
    app = Flask(__name__)

    @app.route("/", methods=["GET", "POST"])
    def commit() -> str:
        with lock, database:
            database.execute("INSERT INTO taps VALUES (1)")
        return "ok"

    uvicorn.run(
        WSGIMiddleware(app),
        host="127.0.0.1",
        port=port,
        http="httptools",
        loop="asyncio",
        ws="none",
        lifespan="off",
        log_level="error",
        timeout_keep_alive=75,
    )


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
