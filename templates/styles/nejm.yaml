name: NEJM
spelling: us
headings: title_case
supplement_labels: Table S
citations: nejm
paper: letter
line_numbers: false
double_spacing: true
exhibits: end
numbers:
  decimal_mark: "."
  thousands: ","
  group_from: 10000
  p_symbol: P
  p_spaced: false
  p_leading_zero: true
  p_floor: 0.001
  p_digits: two_decimals
  interval: "95% CI, {low} to {high}"
  cell_interval: "({low} to {high})"
  value_separator: ", "
  range_dash: "–"
  count_symbol: no.
abstract:
  Background: [importance, objective]
  Methods: [design, exposure, outcomes]
  Results: [results]
  Conclusions: [conclusions]
limits: {abstract: 250, displays: 5}
