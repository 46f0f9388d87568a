name: solassay audit
description: Finds defects in Solidity contracts. In a pull request, it shows only those that the change brings.
inputs:
  package:
    description: The address or path of a solassay wheel. Leave it out if solassay is on PATH.
    default: ""
  path:
    description: The project's folder.
    default: .
  since:
    description: Show only what is new since this commit. Empty shows everything.
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: high, medium, low, gas, info or none. By default, what solassay.toml says, or medium.
    default: ""
  sarif:
    description: Also write all findings to this file, for code scanning.
    default: ""
runs:
  using: composite
  steps:
    - shell: bash
      # Inputs reach the script only as variables, so none can become a command.
      env:
        PACKAGE: ${{ inputs.package }}
        PROJECT: ${{ inputs.path }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF: ${{ inputs.sarif }}
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
