# For a tag like v0.2.0: build and smoke-test the single program on each system, and attach them to the release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds and tests, and releases nothing

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux, since the program needs a C library at least as new as its builder's.
          - { system: ubuntu-22.04, name: linux-x86_64 }
          - { system: windows-latest, name: windows }
          - { system: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python tools/package.py
      - name: Name it for its system
        env:
          NAME: paravent-${{ matrix.name }}
        run: |
          mkdir release
          if [ "$RUNNER_OS" = Windows ]; then
            cp dist/paravent.exe "release/$NAME.exe"
          else
            # A bare download would lose its right to be run.
            tar -czf "release/$NAME.tar.gz" -C dist paravent
          fi
          cp dist/licences-*.txt "release/$NAME-licences.txt"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: release/

  attach:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" release/* --clobber
