"""The peer: the least that FastAPI, uvicorn and SQLAlchemy can do with a click."""

import os
import socket

import uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse
from sqlalchemy import create_engine

PAGE = """<!doctype html><div id="cell" data-state="0" style="height: 99px"></div><script>
cell.onmouseup = async () => {
  cell.dataset.state = await (await fetch("/click", {method: "POST"})).json();
};</script>"""

app = FastAPI()
engine = create_engine(f"sqlite:///{os.environ['MINEWISE_HOME']}/bare.db")
with engine.begin() as setup:
    setup.exec_driver_sql("PRAGMA journal_mode = WAL")
    setup.exec_driver_sql("PRAGMA synchronous = NORMAL")
    setup.exec_driver_sql("CREATE TABLE IF NOT EXISTS clicks (id INTEGER PRIMARY KEY)")


@app.get("/", response_class=HTMLResponse)
async def page() -> str:
    return PAGE


@app.get("/api/health")
async def health() -> str:
    return "ok"


@app.post("/click")
def click() -> int:
    with engine.begin() as connection:
        return connection.exec_driver_sql("INSERT INTO clicks DEFAULT VALUES").lastrowid


if __name__ == "__main__":
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    listener.bind(("127.0.0.1", 0))
    listener.listen()
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none")).run([listener])
