"""CSV, workbooks and JSON as sheets of text."""
