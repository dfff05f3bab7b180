# Discord's SDK, for the Activity.
FROM node:22-slim AS sdk
WORKDIR /source/activity
COPY activity ./
RUN npm ci --ignore-scripts && npm run copy

FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/marchlands UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies get a layer of their own, which a change to the code leaves alone.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
COPY --from=sdk /source/bot/web/sdk bot/web/sdk
RUN uv sync --locked --no-dev --no-editable

FROM python:3.11-slim
# Only for maps that are uploaded as SVG.
RUN apt-get update && apt-get install -y --no-install-recommends libcairo2 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --no-create-home marchlands && install -d -o marchlands /data
COPY --from=build /opt/marchlands /opt/marchlands
ENV PATH=/opt/marchlands/bin:$PATH MARCHLANDS_DATABASE=/data/marchlands.db
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["marchlands"]
CMD ["run"]
