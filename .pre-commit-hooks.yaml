- id: hexwright
  name: hexwright check
  description: Check every game in the repository. Name other paths, or options, in `args`.
  language: python
  entry: hexwright check
  args: [.]
  # A change to any one table, or its removal, can break the rest.
  pass_filenames: false
  always_run: true
