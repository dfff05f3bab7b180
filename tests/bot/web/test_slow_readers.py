import asyncio

from bot.tables.storage.web_keys import WebKey
from bot.web.viewer import Viewer


class HeldSocket:
    """Takes no frame until it is released, like one whose buffers are full."""

    def __init__(self):
        self.frames, self.released = [], asyncio.Event()

    async def send_frame(self, frame, _):
        await self.released.wait()
        self.frames.append(frame)


async def test_a_slow_reader_is_never_waited_for_and_gets_only_the_latest_state():
    socket = HeldSocket()
    viewer = Viewer(socket, WebKey("digest", 1, 1))
    sending = asyncio.create_task(viewer.send_until_closed())
    for version in range(100):
        viewer.show(version, b"%d" % version)
        await asyncio.sleep(0)
    viewer.answer(b"done")
    socket.released.set()
    await asyncio.sleep(0)
    sending.cancel()
    assert socket.frames == [b"0", b"99", b"done"]
