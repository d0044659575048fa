from contextlib import closing

import pytest

from cardref.capture.feed import Feed


@pytest.fixture
def feed():
    with closing(Feed()) as feed:
        yield feed
