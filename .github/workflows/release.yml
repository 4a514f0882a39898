# A tag like v1.2.3 builds an archive for each system, and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, name: linux-x86_64, suffix: "" }
          - { runner: windows-latest, name: windows-x86_64, suffix: .exe }
          - { runner: macos-latest, name: macos-arm64, suffix: "" }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      FOLDER: puzzlescope-${{ matrix.name }}
      SUFFIX: ${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable && rustup default stable
      - run: cargo test --locked
      - run: cargo build --locked --release
      - name: Pack
        run: |
          mkdir -p "$FOLDER/completions" dist
          cp "target/release/puzzlescope$SUFFIX" "target/release/puzzlescope-cli$SUFFIX" README.md LICENSE "$FOLDER"
          cp -r assets docs packaging "$FOLDER"
          for shell in bash zsh fish powershell; do
            "$FOLDER/puzzlescope-cli" completions "$shell" > "$FOLDER/completions/puzzlescope-cli.$shell"
          done
          if [ -n "$SUFFIX" ]; then 7z a "dist/$FOLDER.zip" "$FOLDER"; else tar czf "dist/$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
