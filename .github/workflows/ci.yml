name: CI

on:
  push:
  pull_request:
  schedule:
    - cron: "17 4 1 * *" # monthly, with the slow tests, to notice what breaks unseen

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - if: github.event_name != 'schedule'
        run: bash .ci/run
      - if: github.event_name == 'schedule'
        run: bash .ci/run test-all
