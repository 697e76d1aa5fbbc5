"""The visual editor: a local web server over a Project, and its page in `static`."""
