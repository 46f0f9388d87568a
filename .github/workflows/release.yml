name: Release
on:
  push:
    tags: ["v*"]
permissions: {contents: read}
jobs:
  linux:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/package && scripts/wheel
      - run: |
          python3 -m venv /tmp/trial && /tmp/trial/bin/pip install build/packages/*.whl
          cd /tmp && trial/bin/solassay bench --tool native
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: |
            build/packages/*.whl
            build/packages/*.deb

  macos:
    runs-on: macos-15
    env:
      MACOSX_DEPLOYMENT_TARGET: "15.0"
    steps:
      - uses: actions/checkout@v4
      # Homebrew has no package of this header.
      - uses: actions/checkout@v4
        with: {repository: kainjow/Mustache, ref: v4.1, path: build-include/kainjow}
      - run: |
          brew install boost@1.85 cli11 cryptopp fmt libcsv nlohmann-json sqlitecpp tbb tomlplusplus yaml-cpp
          python3 -m venv build-python && build-python/bin/pip install delocate
      # Apple's C++ library has `std::jthread` behind this flag.
      - run: |
          export CXXFLAGS="-fexperimental-library -isystem $PWD/build-include -isystem $(brew --prefix)/include"
          export CMAKE_PREFIX_PATH="$(brew --prefix boost@1.85):$(brew --prefix sqlite)" CMAKE_INCLUDE_PATH="$PWD/build-include"
          build-python/bin/pip wheel --no-deps --wheel-dir build-wheel .
          build-python/bin/delocate-wheel --wheel-dir build/packages build-wheel/*.whl
      - run: |
          python3 -m venv /tmp/trial && /tmp/trial/bin/pip install build/packages/*.whl
          cd /tmp && trial/bin/solassay bench --tool native
      - uses: actions/upload-artifact@v4
        with: {name: macos, path: build/packages/*.whl}

  publish:
    needs: [linux, macos]
    # The Linux packages go out even if the macOS job fails.
    if: ${{ !cancelled() && needs.linux.result == 'success' }}
    runs-on: ubuntu-latest
    permissions: {contents: write}
    steps:
      - uses: actions/download-artifact@v4
        with: {merge-multiple: true}
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
