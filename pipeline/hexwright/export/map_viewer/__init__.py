"""The map viewer that the report and the editor share. It is all JavaScript, in this folder."""
