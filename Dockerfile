FROM python:3.12-slim-trixie AS build

RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/reliability UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /src
# The dependencies change seldom and are large, so they have a layer of their own.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

# Only the environment goes on, so that nothing else that lay in the checkout is in the image.
FROM python:3.12-slim-trixie

# For `reliability backup` and `restore`. Keep its version that of the server in compose.yaml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 reliability \
    && install --directory --owner reliability --group reliability --mode 700 /data
COPY --from=build /opt/reliability /opt/reliability

ENV PATH=/opt/reliability/bin:$PATH RELIABILITY_HOME=/data HF_HOME=/data/models RELIABILITY_LOG=json
USER reliability
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["reliability", "serve", "--host", "0.0.0.0"]
