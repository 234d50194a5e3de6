name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian has Boogie, and a Chromium that is no snap.
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        java: ["17", "25"]
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
      - run: .ci/run
      - if: matrix.java == '17'
        run: mkdir release && cp cli/target/witnesskit.jar cli/target/witnesskit-*.tar.gz cli/target/witnesskit-*.zip release
      - if: matrix.java == '17'
        uses: actions/upload-artifact@v4
        with:
          name: release
          path: release

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Attach the jar, the archives and their sums
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # An archive's name holds the POM's version, so a tag that differs fails here.
          archive="witnesskit-${GITHUB_REF_NAME#v}"
          sha256sum witnesskit.jar "$archive.tar.gz" "$archive.zip" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag \
            --generate-notes witnesskit.jar "$archive.tar.gz" "$archive.zip" SHA256SUMS
