FROM python:3.11-slim AS build
WORKDIR /source
RUN python -m venv /opt/onoma
COPY constraints.txt .
# The CPU build. PyPI's brings gigabytes of GPU libraries.
RUN /opt/onoma/bin/pip install --no-cache-dir --constraint constraints.txt \
    --index-url https://download.pytorch.org/whl/cpu torch
COPY . .
RUN /opt/onoma/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --create-home onoma && install -d -m 700 -o onoma /data
COPY --from=build /opt/onoma /opt/onoma
USER onoma
WORKDIR /data
ENV PATH=/opt/onoma/bin:$PATH \
    MALLOC_ARENA_MAX=2 \
    ONOMA_DATA=/data \
    ONOMA_CACHE=/home/onoma/cache \
    HF_HOME=/data/huggingface \
    NUMBA_CACHE_DIR=/home/onoma/compiled
# Compiles the inner loops now, so that no container has to.
RUN python -c "import bootstrapping; bootstrapping.warm_up()"
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"]
ENTRYPOINT ["onoma"]
CMD ["serve", "--host", "0.0.0.0"]
