robustness:
  primary: Primary analysis
