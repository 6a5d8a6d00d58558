"""The statements that the migrations run."""
