"""The models on this machine, and the language pairs that they cover."""
