- id: solassay
  name: solassay audit
  description: Finds defects in Solidity contracts. It needs solassay on PATH.
  language: system
  entry: solassay audit
  files: (\.sol|(^|/)solassay\.toml)$
  # A change in one file can bring a finding in another, so the whole project is audited.
  pass_filenames: false
