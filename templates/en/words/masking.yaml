# Small counts, under min_cell.
masking:
  word: masked
  fewer: fewer than {{ limit | n }}
  ways: {ranges: given as ranges, word: masked}
  note: >-
    {% if r.min_cell %}To protect privacy,
    {% if small %}counts from 1 to {{ (r.min_cell - 1) | n }} are shown as {{ "<" }}{{ r.min_cell | n }}
    {%- if ways %}, and values that could reveal them are {{ ways | either }}{% endif %}
    {%- else %}values that could reveal a count below {{ r.min_cell | n }} are {{ ways | either }}{% endif %}.{% endif %}
