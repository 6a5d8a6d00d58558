"""The models on this machine, and what the project needs of them."""
