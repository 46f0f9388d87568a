name: CI
on: [push, pull_request]
permissions: {contents: read}
jobs:
  ci:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      # Without git, the checkout is an archive, and the linters ask git for the files.
      - run: apt-get update -qq && apt-get install -qq -y git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/solassay/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: .ci/run
