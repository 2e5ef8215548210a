name: Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  schedule:
    - cron: "17 5 1 * *" # monthly, since conda resolves the newest versions

permissions:
  contents: read

jobs:
  # The README's conda route, in each system's own shell.
  conda:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, shell: pwsh }
          - { os: macos-latest, shell: "bash -el {0}" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: ${{ matrix.shell }}
    steps:
      - uses: actions/checkout@v7
      - uses: conda-incubator/setup-miniconda@v4 # it creates the environment, and activates it
        with:
          miniforge-version: latest
          environment-file: environment.yml
          activate-environment: rocedu
      - run: pip install --no-deps .
      - run: rocedu lab --version
      - run: python -m tools.check
