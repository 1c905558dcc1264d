name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  workflow_call:
    inputs:
      linux-only:
        type: boolean

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: python:3.11-bookworm # .ci/run installs Debian's browsers
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6 # Debian's is too old to build the app
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v3
      # Firefox does not start in a home folder that belongs to another user.
      - run: HOME=/root bash .ci/run

  # The README's two commands, with no browser.
  other-systems:
    if: ${{ !inputs.linux-only }}
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python run.py solve samples/patches-light.png
      - name: Start the page, and ask for it
        run: |
          python run.py --no-browser &
          curl --fail --silent --show-error --retry 60 --retry-delay 1 --retry-connrefused --output page.html http://127.0.0.1:8501/
          curl --fail --silent --show-error --data-binary @samples/patches-light.png http://127.0.0.1:8501/api/read | grep -c '"unique"'
          kill $!
      - run: python run.py test --ignore=tests/browser
