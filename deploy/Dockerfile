# From the repository's root: docker build -f deploy/Dockerfile -t novaberg .
FROM python:3.11-slim-bookworm AS base
ENV PATH=/opt/novaberg/bin:$PATH NOVABERG_CACHE=/opt/models

FROM base AS build
ENV UV_PROJECT_ENVIRONMENT=/opt/novaberg UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY uv.txt ./
RUN pip install --no-cache-dir --require-hashes -r uv.txt
COPY pyproject.toml uv.lock README.md ./
RUN uv sync --frozen --no-dev --no-install-project
COPY libs libs
COPY services services
COPY cli cli
RUN uv sync --frozen --no-dev --no-editable
# The models are part of the image, so a container needs no internet.
RUN python -c "from novaberg.session import load_services; \
from novaberg_contracts.services import SERVICES; \
[service.warm_up() for service in load_services(SERVICES) if service.warm_up]" \
    && chmod -R a+rX /opt/models

FROM base
COPY --from=build /opt /opt
RUN useradd --uid 10001 --create-home novaberg
USER 10001
ENV NOVABERG_HOST=0.0.0.0 NOVABERG_MONITOR_PORT=9420
EXPOSE 8420 9420
HEALTHCHECK --start-period=2m --timeout=10s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:9420/health')"]
ENTRYPOINT ["novaberg"]
