"""Following a new name into every place where a module or a save has the old one."""
