import asyncio

from hanoi_site.middleware import REQUESTS_AT_ONCE, TakingTurns


def test_requests_take_turns_that_neither_a_slow_client_nor_a_failure_keeps():
    inside, crowds = set(), []

    async def view(scope, receive, send):
        while (await receive())["more_body"]:
            pass
        inside.add(scope)
        await asyncio.sleep(0)
        crowds.append(len(inside))
        inside.remove(scope)
        if scope % 2:
            raise RuntimeError
        await send({})

    async def stall(*_):
        await asyncio.Event().wait()

    async def whole_request():
        return {"type": "http.request", "more_body": False}

    async def rush():
        application = TakingTurns(view)
        clients = [(stall, stall)] * 10 + [(whole_request, stall)] * 20
        tasks = [asyncio.create_task(application(n, *each)) for n, each in enumerate(clients)]
        for _ in range(100):
            await asyncio.sleep(0)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    asyncio.run(rush())
    assert (len(crowds), max(crowds)) == (20, REQUESTS_AT_ONCE)
