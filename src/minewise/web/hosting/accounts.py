"""The routes of a player's own identity."""

from typing import Annotated

from fastapi import Depends
from pydantic import BaseModel, Field

from minewise.web.hosting.gate import new_token
from minewise.web.hosting.host import HostedVisit
from minewise.web.routing import api_router
from minewise.web.schemas import Body
from minewise.web.visit import Visiting


async def _hosted(visit: Visiting) -> HostedVisit:
    assert isinstance(visit, HostedVisit)
    return visit


Hosted = Annotated[HostedVisit, Depends(_hosted)]

router = api_router("/me")


class Naming(Body):
    name: str | None = Field(max_length=200, description="Null or empty for no name.")


class Code(Body):
    code: str = Field(max_length=200)


class PlayerView(BaseModel):
    name: str | None
    has_recovery_code: bool
    joined: bool = Field(description="Whether they have used a join code.")
    ranked: bool = Field(description="False if this server asks for one, and they have not.")


@router.get("")
def get_player(visit: Hosted) -> PlayerView:
    return _view(visit, visit.player)


@router.patch("")
def rename(body: Naming, visit: Hosted) -> PlayerView:
    visit.spend("codes")
    visit.host.players.rename(visit.player, body.name or "")
    return get_player(visit)


@router.delete("")
def erase(visit: Hosted) -> PlayerView:
    """Deletes the player's games, entries, settings and name, and signs out their other devices."""
    visit.spend("codes")
    visit.host.players.erase(visit.player, visit.token)
    visit.host.live.forget(visit.player)
    return get_player(visit)


@router.post("/recovery-code")
def new_recovery_code(visit: Hosted) -> Code:
    """It is shown only now, and replaces the one before it."""
    visit.spend("codes")
    return Code(code=visit.host.players.new_recovery_code(visit.player))


@router.post("/recover")
def recover(body: Code, visit: Hosted) -> PlayerView:
    """This device becomes the code's player, with a new cookie."""
    visit.spend("codes")
    token = new_token()
    player = visit.host.players.recover(body.code, token)
    visit.token = token
    return _view(visit, player)


@router.post("/join")
def join(body: Code, visit: Hosted) -> PlayerView:
    visit.spend("codes")
    visit.host.players.join(visit.player, body.code)
    return get_player(visit)


@router.post("/sign-out")
def sign_out(visit: Hosted) -> dict[str, str]:
    """For a shared computer. Only a recovery code leads back to the player."""
    visit.host.players.sign_out(visit.token)
    visit.host.devices.pop(visit.token, None)
    visit.token = new_token()
    return {"status": "ok"}


def _view(visit: HostedVisit, player: str) -> PlayerView:
    profile = visit.host.players.profile(player)
    return PlayerView(**profile._asdict(), ranked=profile.joined or not visit.host.join_codes)
