"""CSV, workbooks and JSON as sheets of text."""

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
