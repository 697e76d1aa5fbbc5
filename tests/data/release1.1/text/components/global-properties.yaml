# yaml-language-server: $schema=../bookkeeping/schema.json
Global Properties:
  contains:
    - Global Property: {name: Points}
