"""The parts of a VASSAL module. new.py makes a module of them, and export/base adds them to another."""
