"""The switch for the home network. docs/privacy.md describes it."""

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel

from cardref.web.guard import is_local
from cardref.web.pairing import Invitation
from cardref.web.server import NetworkError, Server


class Switch(BaseModel):
    on: bool


class Network(BaseModel):
    on: bool
    local: bool  # only the computer's own page can switch it, or see the invitations
    invitations: list[Invitation]


def network_routes(server: Server) -> APIRouter:
    router = APIRouter(prefix="/api/network")

    @router.get("")
    def network(request: Request, response: Response) -> Network:
        response.headers["Cache-Control"] = "no-store"
        local, invitations = is_local(request), server.invitations
        return Network(on=bool(invitations), local=local, invitations=invitations if local else [])

    @router.put("")
    def switch_network(switch: Switch, request: Request, response: Response) -> Network:
        if not is_local(request):
            raise HTTPException(403, "not-local")
        try:
            if switch.on:
                server.open_network()
            else:
                server.close_network()
        except NetworkError as error:
            raise HTTPException(409, error.code) from None
        return network(request, response)

    return router
