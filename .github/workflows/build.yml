name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    name: Test and lint on Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: | # the last is the default, and .ci/versions.py finds the other
            3.x
            3.11
      - run: bash .ci/run

  test:
    name: Test the newest Qt on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - run: git config --global core.autocrlf false # the fixtures are compared byte for byte
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Qt's system libraries and a font
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 \
            libxkbcommon0
      - name: Show the offscreen platform where the fonts are
        if: runner.os == 'Windows'
        run: echo 'QT_QPA_FONTDIR=C:\Windows\Fonts' >> "$GITHUB_ENV"
      - run: python -m pip install -e ".[test]"
      - run: python -m pytest -q -n auto

  build:
    name: Build on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        # Not `latest`, since an app may not run on a system older than the one that built it.
        system: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Qt's system libraries and a display
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y binutils fonts-dejavu-core libdbus-1-3 libegl1 libfontconfig1 libgl1 \
            libglib2.0-0 libsm6 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-randr0 libxcb-shape0 \
            libxkbcommon-x11-0 xvfb
      - run: python .ci/bundle/build.py
      - name: Use the download
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} python .ci/bundle/smoke.py dist/Gaoler-* build/smoke
      - uses: actions/upload-artifact@v6
        with:
          name: Gaoler-${{ runner.os }}-${{ runner.arch }}
          path: dist/Gaoler-* # an archive, since a bare folder would lose its permissions and links
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: pictures-${{ runner.os }}-${{ runner.arch }}
          path: |
            build/smoke/*.png
            build/smoke/*.pdf
