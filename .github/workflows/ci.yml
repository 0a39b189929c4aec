name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install Git and ruff
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates git pipx
          PIPX_BIN_DIR=/usr/local/bin pipx install 'ruff==0.16.*'
      - name: Install micromamba, which fetches Emscripten
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: actions/checkout@v4
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages/pencil*
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: build/site
