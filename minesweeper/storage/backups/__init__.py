"""The parts of `storage.backup`: the file, what goes into it, and how it is merged."""
