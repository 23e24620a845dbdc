# PostgreSQL's client must be no older than the server in compose.yaml, for `reliability backup`.
FROM python:3.12-slim-trixie

RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists/* \
    && pip install --no-cache-dir uv \
    && useradd --create-home reliability \
    && install --directory --owner reliability --mode 700 /data

ENV UV_PROJECT_ENVIRONMENT=/opt/reliability UV_NO_CACHE=1
WORKDIR /src
# The dependencies change seldom and are large, so they have a layer of their own.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

ENV PATH=/opt/reliability/bin:$PATH RELIABILITY_HOME=/data HF_HOME=/data/models RELIABILITY_LOG=json
USER reliability
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["reliability", "serve", "--host", "0.0.0.0"]
