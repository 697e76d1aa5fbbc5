"""Running the user's installed VASSAL, through the BeanShell interpreter that it includes."""
