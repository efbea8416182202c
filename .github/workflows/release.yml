# A tag such as v0.1.0 drafts a release with every package. Run by hand, it only builds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15, macos-15-intel]
        include:
          # A program runs with the glibc that it was built on, or a newer one, so the Debian is an old one.
          - os: ubuntu-24.04
            container: rust:1.95-bookworm
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - name: Keep the files' own line ends
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the .deb will have a maintainer
        env:
          KOMADAI_MAINTAINER: ${{ vars.KOMADAI_MAINTAINER }}
        run: ': "${KOMADAI_MAINTAINER:?Set this variable of the repository to NAME <ADDRESS>}"'
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid | sed 's/.*[#@]//')"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: packaging/build
        env:
          KOMADAI_MAINTAINER: ${{ vars.KOMADAI_MAINTAINER }}
      - name: Play a game with the built-in engine
        run: target/release/komadai-cli play --black builtin --white builtin:random --movetime-ms 30
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/packages/*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum komadai* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes komadai* SHA256SUMS
