"""The edits and queries of the page's tools. The server imports every module in this package."""
