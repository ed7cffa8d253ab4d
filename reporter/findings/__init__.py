"""What the paper says, and in what order: decided from the record, with no word of any language."""
