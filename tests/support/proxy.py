"""A bad network between a browser and a server on this computer."""

import asyncio
import contextlib
import threading


class Proxy:
    def __init__(self, server_port, one_way_ms=0):
        self._server_port = server_port
        self._delay_s = one_way_ms / 1000
        self._up = True
        self._losing_answers = False
        self._writers = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"

    def cut(self):
        """Break every connection, and each new one."""
        self._up = False
        self._run(self._abort_all())

    def lose_answers(self):
        """Pass on nothing that the server sends, and let neither end know."""
        self._losing_answers = True

    def mend(self):
        if self._losing_answers:
            self.cut()
        self._up, self._losing_answers = True, False

    def close(self):
        self.cut()
        self._run(self._finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _abort_all(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _finish(self):
        self._listener.close()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _relay(self, from_browser, to_browser):
        with contextlib.closing(to_browser), contextlib.suppress(OSError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
            with contextlib.closing(to_server):
                if self._up:
                    self._writers |= {to_browser, to_server}
                    await asyncio.gather(
                        self._carry(from_browser, to_server, lambda: False),
                        self._carry(from_server, to_browser, lambda: self._losing_answers),
                    )

    async def _carry(self, reader, writer, is_lost):
        in_flight = asyncio.Queue()

        async def land():
            while True:
                due, data = await in_flight.get()
                await asyncio.sleep(due - self._loop.time())
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        landing = asyncio.create_task(land())
        with contextlib.suppress(OSError):
            while data := await reader.read(65_536):
                if not is_lost():
                    in_flight.put_nowait((self._loop.time() + self._delay_s, data))
        in_flight.put_nowait((0, b""))
        await landing
