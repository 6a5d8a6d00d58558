"""A short, cited summary."""
