"""What several readers share: tables, markup, records and dates of publication."""
