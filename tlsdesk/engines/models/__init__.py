"""Install, list, pack and remove models."""
