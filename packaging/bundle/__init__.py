"""The recipe for the self-contained bundle. `packaging/build_bundle.py` runs it."""
