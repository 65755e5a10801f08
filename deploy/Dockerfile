# Built from the top of the repository: docker build -f deploy/Dockerfile -t jadwal .
FROM python:3.11.13-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/jadwal && /opt/jadwal/bin/pip install --no-cache-dir /source

FROM python:3.11.13-slim-bookworm
RUN useradd --uid 10001 --create-home jadwal
COPY --from=build /opt/jadwal /opt/jadwal
COPY stream/data/example-posts.jsonl /examples/posts.jsonl
ENV PATH=/opt/jadwal/bin:$PATH
USER 10001
WORKDIR /home/jadwal
# The first run compiles the decoder into the user's cache, so that no container has to.
RUN jadwal tag /examples/posts.jsonl > /dev/null
ENTRYPOINT ["jadwal"]
CMD ["--help"]
