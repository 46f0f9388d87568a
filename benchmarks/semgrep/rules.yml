# A few rules, so that `scripts/benchmark pairs` has a scanner to run as a command.
rules:
  - id: tx-origin-authorisation
    languages: [solidity]
    severity: WARNING
    message: Authorisation through tx.origin lets any contract that the owner calls act as the owner.
    pattern: tx.origin
  - id: ignored-token-result
    languages: [solidity]
    severity: WARNING
    message: The return value of an external call is not checked, so a failure passes silently.
    pattern-regex: '(?m)^\s*\w+\.(transfer|transferFrom|approve)\w*\(.*\);$'
  - id: loop-off-by-one
    languages: [solidity]
    severity: WARNING
    message: A wrong comparison operator, a coding error, makes the loop read past the end.
    pattern: $I <= $LIST.length
  - id: unsafe-downcast
    languages: [solidity]
    severity: WARNING
    message: An unsafe type cast to a narrower integer truncates a large value.
    pattern-regex: '\buint(32|48|64|96|112|128|208)\(\w+\)'
