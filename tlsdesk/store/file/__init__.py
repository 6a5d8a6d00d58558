"""The project's file: connections, migrations, backups and the journal."""
