"""Import files in the window: preview tables, ask about dates, and review the outcome."""
