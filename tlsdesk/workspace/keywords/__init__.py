"""Edit, count, suggest and propose keywords."""
