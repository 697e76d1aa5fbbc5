name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  zip:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - run: make windows
      - uses: actions/upload-artifact@v4
        with: {name: windows, path: build/Hexwright-*-windows.zip}

  try:
    needs: zip
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v4
        with: {name: windows}
      - run: |
          unzip -q Hexwright-*-windows.zip
          Hexwright/Hexwright.exe build Hexwright/sources/salt-road
          Hexwright/Hexwright.exe check build/salt-road.vmod
          Hexwright/Hexwright.exe export print Hexwright/sources/salt-road -o salt-road.pdf

  publish:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: windows}
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft Hexwright-*-windows.zip
        env:
          GH_TOKEN: ${{ github.token }}
