# The score, the design and balance.
before: {matching: Before matching, weighting: Before weighting, stratification: Before stratification}
after: {matching: After matching, weighting: After weighting, stratification: After stratification}
cohort: {matching: matched cohort, weighting: weighted cohort, stratification: stratified cohort, adjustment: cohort}
design_name:
  nearest: propensity score matching
  optimal: propensity score matching
  full: propensity score full matching
  weighting: propensity score weighting
  stratification: propensity score stratification
  adjustment: regression adjustment for a propensity score based
term:
  level: "{{ name }} ({{ level }})"
  linear: "{{ parts[0] }}"
  square: the square of {{ parts[0] }}
  spline: a restricted cubic spline of {{ parts[0] }} with {{ knots | length | n }} knots
  product: the product of {{ parts[0] }} and {{ parts[1] }}
