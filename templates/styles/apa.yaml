name: APA
spelling: us
headings: title_case
supplement_labels: Table S
citations: apa
paper: letter
line_numbers: false
double_spacing: true
exhibits: end
numbers:
  decimal_mark: "."
  thousands: ","
  group_from: 1000
  p_symbol: "*p*"
  p_spaced: true
  p_leading_zero: false
  p_floor: 0.001
  p_digits: three_decimals
  interval: "95% CI [{low}, {high}]"
  cell_interval: "[{low}, {high}]"
  value_separator: " = "
  range_dash: "–"
  count_symbol: n
abstract:
  Objective: [importance, objective]
  Method: [design, exposure, outcomes]
  Results: [results]
  Conclusions: [conclusions]
limits: {abstract: 250}
