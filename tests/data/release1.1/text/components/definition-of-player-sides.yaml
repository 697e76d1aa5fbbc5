# yaml-language-server: $schema=../bookkeeping/schema.json
Definition of Player Sides:
  contains:
    - Side: Red
    - Side: Blue
