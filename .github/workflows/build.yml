# Tests and packs the program for each system, and builds the page.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo xtask archive
      - uses: actions/upload-artifact@v4
        with:
          name: chicane-${{ runner.os }}
          path: dist/chicane-*
          if-no-files-found: error
      - run: cargo test --workspace --locked

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update --target wasm32-unknown-unknown
      - run: cargo xtask web
      - uses: actions/upload-artifact@v4
        with:
          name: chicane-web
          path: dist/web
          if-no-files-found: error
