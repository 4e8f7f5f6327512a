FROM python:3.13-slim-trixie AS build
RUN pip install --no-cache-dir uv==0.13.15
ENV UV_PROJECT_ENVIRONMENT=/opt/tatami UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies first, so that a change to the code does not install them again.
COPY pyproject.toml uv.lock ./
COPY sdk/pyproject.toml sdk/
RUN uv sync --frozen --no-dev --no-install-workspace
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.13-slim-trixie
# For `tatami backup` and `tatami restore`. Its major version is that of the server in docker-compose.yml.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home tatami
COPY --from=build /opt/tatami /opt/tatami
ENV PATH=/opt/tatami/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/tatami
EXPOSE 8000
CMD ["tatami", "web", "--host", "0.0.0.0", "--port", "8000"]
