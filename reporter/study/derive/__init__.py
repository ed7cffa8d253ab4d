"""The expressions under `derive`: their syntax, their kinds of value, and what they depend on."""
