"""The baseline for a worker: a plain Faust agent that calls python-crfsuite, a post at a time."""

import os

import faust

from benchmarks.crfsuite_baseline import Baseline

PREFIX = os.environ["JADWAL_PREFIX"]

app = faust.App(
    f"{PREFIX}.faust",
    broker=f"kafka://{os.environ['JADWAL_BROKER']}",
    # Faust cannot create topics on Kafka 4.
    topic_allow_declare=False,
    topic_disable_leader=True,
    web_enabled=False,
)
posts = app.topic(f"{PREFIX}.posts", key_type=bytes)
entities = app.topic(f"{PREFIX}.entities", key_type=bytes)
tagger = Baseline()


@app.agent(posts)
async def tag(stream):
    async for key, post in stream.items():
        await entities.send(key=key, value={**post, "entities": tagger.tag(post["text"])})


if __name__ == "__main__":
    app.main()
