"""One module for each command; `jadwal.cli` finds them by name."""
