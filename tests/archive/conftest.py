import pytest

from cardref.archive.archive import Archive
from tests.archive.tables import Recorded, new_match, unhurried


@pytest.fixture
def archive(data_folder):
    archive = Archive(data_folder)
    yield archive
    for recording in list(archive.in_play.values()):
        recording.close()


@pytest.fixture
def table(archive):
    return Recorded(archive.begin(new_match()), after_frame=unhurried).opening()


@pytest.fixture
def filmed(archive):
    archive.change_settings(keep_video="yes")
    return Recorded(archive.begin(new_match()), after_frame=unhurried).opening()
