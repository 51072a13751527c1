"""The peer of a hosted server: a FastAPI route that inserts one row into the same database."""

import os
import socket
from typing import Any

import uvicorn
from fastapi import FastAPI
from sqlalchemy import Column, Integer, MetaData, Table, create_engine, event

url = os.environ["MINEWISE_DATABASE"].replace("postgresql:", "postgresql+psycopg:")
# Ten connections, like minewise. Any more would be opened and closed again for each call.
engine = create_engine(url, pool_size=10, max_overflow=0)
clicks = Table("bare_clicks", MetaData(), Column("number", Integer))
insert = clicks.insert().values(number=1)
app = FastAPI()


@event.listens_for(engine, "connect")
def be_as_durable_as_minewise(connection: Any, _record: object) -> None:
    if engine.name == "sqlite":
        connection.execute("PRAGMA synchronous = NORMAL")


@app.post("/api/games/{id}/moves")
def click():  # type: ignore[no-untyped-def]  # FastAPI would spend time checking a typed answer.
    with engine.begin() as connection:
        connection.execute(insert)
    return {}


if __name__ == "__main__":
    clicks.create(engine, checkfirst=True)
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    listener.listen()
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_keep_alive=600)
    uvicorn.Server(config).run([listener])
