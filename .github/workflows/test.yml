name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make lint

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.13"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: python -m pip install -e ".[dev]"
      - run: python tools/browser.py
      - name: Get the SARIF schema
        run: >-
          curl --fail --silent --show-error --retry 3 --output "$RUNNER_TEMP/sarif.json"
          https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json
      - run: python -m pytest -q -n 2
        env:
          SARIF_SCHEMA: ${{ runner.temp }}/sarif.json

  action:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          paths: tests/data/crossing
          strict: true
          html: build/report.html
          sarif: build/findings.sarif
          build: build/module
      - run: test -s build/report.html && test -s build/findings.sarif && test -s build/module/crossing.vmod
