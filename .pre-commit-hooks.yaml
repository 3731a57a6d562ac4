- id: pacproof
  name: pacproof
  description: Check the steps of papers, and proof files.
  entry: pacproof check --allow-empty --only-refuted
  language: python
  files: \.(tex|md|pac)$
  exclude: (?i)(^|/)(readme|changelog|contributing|license)\.md$
  require_serial: true
