"""Find the files of an import, and open them within limits."""
