import asyncio

from game.realtime.outbox import MAX_BACKLOG, Outbox


def test_frames_for_a_reader_that_has_stalled_stop_piling_up():
    delivered = []

    async def record(frame_or_close_code):
        delivered.append(frame_or_close_code)

    outbox, frame = Outbox(), "x" * 1000
    for _ in range(3 * MAX_BACKLOG // len(frame)):
        outbox.send(frame)
    asyncio.run(outbox.deliver(record, record))
    assert delivered == [frame] * (MAX_BACKLOG // len(frame) + 1) + [4408]
