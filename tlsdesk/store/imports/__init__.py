"""What each import brought, so that it can be mended or taken back."""
