# Builds the wheels, the crates and the npm package. A tag such as v0.2.0 also publishes them: see docs/development.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: |
          test "v$(node -p 'require("./package.json").version')" = "$GITHUB_REF_NAME"
          test "v$(cargo pkgid callscope | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - run: npm pack
      - run: node scripts/wheel.js --element-only
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: callscope-*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: element
          path: python/callscope/element.js

  wheels:
    needs: web
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, also: --sdist }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin, is-foreign: true }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      # The suite and the models are compiled in, with the line ends that they have here.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v4
        with:
          name: element
          path: python/callscope
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: 2_28
          args: --release --out wheels ${{ matrix.also }}
      - name: The wheel works
        if: ${{ !matrix.is-foreign }}
        shell: bash
        run: |
          pip install wheels/*.whl
          python -c "import callscope; assert callscope.analyse(code='def f(): pass').nodes == ['main', 'main.f']"
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.target }}
          path: wheels

  crates:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo package --locked
      - uses: actions/upload-artifact@v4
        with:
          name: crates
          path: target/package/*.crate

  publish:
    if: github.ref_type == 'tag'
    needs: [web, wheels, crates]
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo publish --locked --no-verify
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}
      - uses: actions/download-artifact@v4
        with:
          pattern: wheels-*
          merge-multiple: true
          path: wheels
      - uses: actions/download-artifact@v4
        with:
          name: npm
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: wheels
      - run: npm publish ./callscope-*.tgz
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes wheels/*.whl callscope-*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
