name: Hexwright

on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: ACTION
        with:
          # Set this to true to fail on warnings too.
          strict: false
          build: build
      # The module and its report can then be downloaded from the run's page.
      - uses: actions/upload-artifact@v4
        if: always()
        with: {name: module, path: build}
