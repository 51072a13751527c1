"""The script that Alembic runs around the migrations."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
