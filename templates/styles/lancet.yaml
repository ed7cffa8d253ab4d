name: The Lancet
spelling: uk
headings: sentence_case
supplement_labels: Table S
citations: lancet
paper: a4
line_numbers: false
double_spacing: false
exhibits: end
numbers:
  decimal_mark: "·"
  thousands: "\u00a0"
  group_from: 10000
  p_symbol: p
  p_spaced: false
  p_leading_zero: true
  p_floor: 0.0001
  p_digits: two_significant
  interval: "95% CI {low}–{high}"
  cell_interval: "({low}–{high})"
  value_separator: " "
  range_dash: "–"
  count_symbol: n
abstract:
  Background: [importance, objective]
  Methods: [design, exposure, outcomes]
  Findings: [results]
  Interpretation: [conclusions]
limits: {abstract: 300, displays: 6}
