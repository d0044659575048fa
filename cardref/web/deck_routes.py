"""Checking which cards of a deck are read, and learning those that are not."""

from typing import Final

import cv2
from fastapi import APIRouter
from pydantic import BaseModel, Field

from cardref.detectors import Detectors, can_train, need_torch
from cardref.live.jobs import Job, Jobs, Progress
from cardref.live.learning import learn_deck
from cardref.live.referee import LiveReferee, NotNowError
from cardref.web.network_routes import Switch

_MOST_PICTURES: Final = 12


class Lesson(BaseModel):
    can_learn: bool = Field(description="Whether the packages for training are installed.")
    pictures: int = Field(description="How many have been taken to learn from.")


def deck_routes(referee: LiveReferee, jobs: Jobs, detectors: Detectors) -> APIRouter:
    router = APIRouter(prefix="/api/deck")
    pictures: list[bytes] = []

    @router.get("")
    def lesson() -> Lesson:
        return Lesson(can_learn=can_train(), pictures=len(pictures))

    @router.put("")
    def check_deck(switch: Switch) -> Lesson:
        """Starts afresh, or stops. The cards that are read show in the board's `deck`."""
        referee.check_deck(switch.on)
        pictures.clear()
        return lesson()

    @router.post("/pictures")
    def take_picture() -> Lesson:
        state, frame = referee.state.value, referee.frame
        if state.deck is None or state.camera.condition != "live" or frame is None:
            raise NotNowError("Start the deck check first, with the camera on.")
        pictures.append(cv2.imencode(".png", frame.resized(*frame.size))[1].tobytes())
        del pictures[:-_MOST_PICTURES]
        return lesson()

    @router.post("/learn", status_code=202)
    def learn() -> Progress:
        """From the pictures taken, each with whole suits in rows from ace to king."""
        need_torch()
        if not (taken := list(pictures)):
            raise NotNowError("Take a picture of the deck first.")

        def work(job: Job) -> None:
            learn_deck(job, taken, detectors)
            referee.use(detectors.open())

        return jobs.start(jobs.new("learn"), work)

    return router
