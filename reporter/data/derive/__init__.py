"""Derived variables: each expression, worked out on whole columns, becomes a column like those of the file."""
