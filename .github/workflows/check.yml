name: Check

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  cell:
    name: ${{ matrix.cell }}
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        include:
          - { cell: sqlite, ruby: "3.1", lint: ruby }
          - { cell: postgresql, ruby: "4.0", lint: steep }
    steps:
      - uses: actions/checkout@v5
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: ${{ matrix.ruby }}
      - run: sudo apt-get update && sudo apt-get install --yes libclang-dev libpq-dev postgresql
      - run: bin/matrix ${{ matrix.cell }}
      - run: .ci/lint ${{ matrix.lint }}
