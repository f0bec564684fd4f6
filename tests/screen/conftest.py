import pytest

from tests.screen.serving import RunningScreen


@pytest.fixture
def serve():
    """Starts screens in the test's folder, and stops those that are left running."""
    started = []

    def start(*flags, **options):
        started.append(RunningScreen(*flags, **options))
        return started[-1]

    yield start
    for screen in started:
        if screen.process.poll() is None:
            screen.stop()
