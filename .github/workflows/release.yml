name: Release

# A tag publishes. A run started by hand stops short of that, as a rehearsal.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: "3.1"
          bundler-cache: true
      - run: sudo apt-get update && sudo apt-get install --yes libclang-dev
      - run: bin/test
        env:
          SKIP_PROCESS_SPECS: "1"
      - run: bin/matrix gems
        env:
          BUNDLE_PATH: ${{ github.workspace }}/vendor/bundle
      - run: bundle exec rake try_install FROM=package
      - name: Check that the tag is the gem's version
        if: github.event_name == 'push'
        run: test -f "pkg/activeadmin_mcp-${GITHUB_REF_NAME#v}.gem"
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: pkg/*.gem
          if-no-files-found: error

  precompile:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        platform: [x86_64-linux, aarch64-linux, x86_64-linux-musl, aarch64-linux-musl, x86_64-darwin, arm64-darwin]
    steps:
      - uses: actions/checkout@v5
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: "3.1"
          bundler-cache: true
      - run: bundle exec rake "precompile[${{ matrix.platform }}]"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: pkg/*-${{ matrix.platform }}.gem
          if-no-files-found: error

  load:
    needs: precompile
    runs-on: ${{ matrix.target.runner }}
    strategy:
      fail-fast: false
      matrix:
        ruby: ["3.1", "3.2", "3.3", "3.4", "4.0"]
        target:
          - { platform: x86_64-linux, runner: ubuntu-24.04 }
          - { platform: aarch64-linux, runner: ubuntu-24.04-arm }
          - { platform: x86_64-linux-musl, runner: ubuntu-24.04 }
          - { platform: aarch64-linux-musl, runner: ubuntu-24.04-arm }
          - { platform: x86_64-darwin, runner: macos-15-intel }
          - { platform: arm64-darwin, runner: macos-15 }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: ${{ matrix.target.platform }}
          path: pkg
      - if: ${{ !endsWith(matrix.target.platform, 'musl') }}
        uses: ruby/setup-ruby@v1
        with:
          ruby-version: ${{ matrix.ruby }}
      - if: ${{ !endsWith(matrix.target.platform, 'musl') }}
        run: .ci/load-gem pkg/*.gem
      - if: endsWith(matrix.target.platform, 'musl')
        run: docker run --rm --volume "$PWD:/gem" --workdir /gem "ruby:${{ matrix.ruby }}-alpine" .ci/load-gem pkg/*.gem

  publish:
    if: github.event_name == 'push'
    needs: [source, load]
    runs-on: ubuntu-24.04
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: pkg
          merge-multiple: true
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: "4.0"
      - uses: rubygems/configure-rubygems-credentials@v1.0.0
      # The source gem sorts last, so that nobody is sent to compile it while their own is still on its way.
      - run: for package in pkg/*.gem; do gem push "$package"; done
        env:
          LC_ALL: C
