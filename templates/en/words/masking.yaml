# Small counts, under min_cell.
masking:
  word: masked
  note: >-
    {% if r.min_cell %}To protect privacy, counts from 1 to {{ (r.min_cell - 1) | n }} are shown as {{ "<" }}{{ r.min_cell | n }},
    and values that could reveal them are given as ranges or masked.{% endif %}
