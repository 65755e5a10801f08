"""The plain way to count on Faust: a message and a table key for each name. Prints CPU seconds."""

import asyncio
import os
import sys
import tempfile
import time

import faust


async def main(servers: str, prefix: str, messages: int) -> None:
    app = faust.App(
        f"{prefix}.plain",
        broker=f"kafka://{servers}",
        datadir=tempfile.gettempdir(),
        topic_allow_declare=False,
        topic_disable_leader=True,
        web_enabled=False,
    )
    table = app.Table("counts", default=int)

    @app.agent(app.topic(f"{prefix}.names"), name="count")
    async def count(stream):
        async for number, (name, posts) in stream.enumerate(1):
            if number == 1:
                began = time.process_time()
            table[name] += posts
            if number == messages:
                await app.producer.flush()
                print(time.process_time() - began, flush=True)
                os._exit(0)

    await app.start()
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2], int(sys.argv[3])))
