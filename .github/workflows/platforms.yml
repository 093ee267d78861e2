# Plays a short tournament in real time on each system. The whole test suite is in .ci/run.
name: platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  play:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.13" }
          - { os: ubuntu-latest, python: "3.11", oldest: "numba==0.62.0" }
          - { os: macos-latest, python: "3.11" }
          - { os: macos-15-intel, python: "3.11" }
          - { os: windows-latest, python: "3.11" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20 # a deadlock fails the job
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install, with no compiler
        run: python -m pip install --only-binary numba,llvmlite,numpy,scipy . pytest pytest-timeout ${{ matrix.oldest }}
      - name: Play
        run: pytest tests/cli/test_any_system.py tests/supervisor/entrants/test_hangs.py
