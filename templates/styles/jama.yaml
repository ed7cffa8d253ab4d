name: JAMA
spelling: us
headings: title_case
supplement_labels: eTable
citations: ama
paper: letter
line_numbers: true
double_spacing: true
exhibits: end
numbers:
  decimal_mark: "."
  thousands: "\u00a0"
  group_from: 10000
  p_symbol: "*P*"
  p_spaced: true
  p_leading_zero: false
  p_floor: 0.001
  p_digits: two_decimals
  interval: "95% CI, {low} to {high}"
  cell_interval: "({low} to {high})"
  value_separator: ", "
  range_dash: "-"
  count_symbol: No.
abstract:
  Importance: [importance]
  Objective: [objective]
  Design, Setting, and Participants: [design]
  Exposure: [exposure]
  Main Outcomes and Measures: [outcomes]
  Results: [results]
  Conclusions and Relevance: [conclusions]
limits: {abstract: 350, key_points: 100, displays: 5}
