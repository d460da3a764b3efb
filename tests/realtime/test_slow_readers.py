import asyncio

from game.realtime.broadcast import MAX_BACKLOG, Listener


def test_frames_for_a_reader_that_has_stalled_stop_piling_up():
    delivered = []

    async def record(event):
        delivered.append(event.get("text") or event["code"])

    listener, frame = Listener(), "x" * 1000
    for _ in range(3 * MAX_BACKLOG // len(frame)):
        listener.send(frame)
    asyncio.run(listener.deliver(record))
    assert delivered == [frame] * (MAX_BACKLOG // len(frame) + 1) + [4408]
