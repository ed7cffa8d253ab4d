# A repeated outcome on its own scale, or modeled as log(y) (`plain`) or log(1 + y) (`plus_one`).
# `mean` stands before the outcome's name and `average` alone. `contrast` is `difference` in full. `logged` is what is logged.
longitudinal:
  scale:
    # `measured`, for a count: a label such as "seizures" names no quantity.
    number_of: '{% if not response.endswith(("counts", "scores")) %}{{ plural(response, "", "the number of ") }}{% endif %}{{ response }}'
    own:
      mean: "{% if not is_average %}mean{% endif %}"
      average: mean
      difference: difference
      contrast: difference
      logged: "{{ response }}"
    plain:
      mean: geometric mean{% if is_average %} of{% endif %}
      average: geometric mean
      difference: ratio
      contrast: ratio of geometric means
      logged: "{{ response }}"
    plus_one:
      mean: back-transformed mean{% if is_average %} of{% endif %}
      average: back-transformed mean
      difference: ratio
      contrast: ratio of geometric means of 1 + {{ response }}
      logged: 1 + {{ response }}
  log:
    factor: a factor of {{ shown(e).value }}
    baseline: the logarithm of {{ logged }} at baseline
    cell: "{{ mean | num(places) }}{% if sd is not none %} ({{ sd | num(2) }}){% endif %}"
    abstract:
      plain: It was modeled on the log scale and is reported as geometric means.
      plus_one: We modeled the logarithm of {{ logged }} and transformed the means back.
    methods:
      plain: We modeled the natural logarithm of {{ response }} and transformed the estimates back, which gives geometric means.
      plus_one: >-
        We modeled the natural logarithm of {{ logged }} and transformed the estimates back, so that each back-transformed mean is
        the geometric mean of {{ logged }}, less 1.
      ratios: >-
        Groups were compared by the {{ contrast }}{% if L.log.added %}, which is not the ratio of the back-transformed means{% endif %}.
    coding:
      group: The coefficient for group is the logarithm of the ratio at {{ at(time) }}.
    inference:
      groups: From the model, we estimated each group’s {{ average }} and the ratio between groups at {{ times }}.
      mean: From the model, we estimated the {{ average }} at {{ times }}.
    slopes:
      lower: >-
        The geometric mean of {{ logged }} fell in {{ plural(n, "both", "all") }} groups, changing per {{ time_unit }} by a factor of {{ values | series }}.
      higher: >-
        The geometric mean of {{ logged }} rose in {{ plural(n, "both", "all") }} groups, changing per {{ time_unit }} by a factor of {{ values | series }}.
      unlike: The geometric mean of {{ logged }} changed per {{ time_unit }} by a factor of {{ values | series }}.
    course:
      rate: The geometric mean of {{ logged }} changed by {{ e | by_how_much }} per {{ time_unit }} ({{ e | its_ci }}; {{ e.p | p }}).
      common: >-
        The geometric mean of {{ logged }} changed by {{ e | by_how_much }} per {{ time_unit }} ({{ e | its_ci }}; {{ e.p | p }}),
        a rate assumed to be the same in {{ plural(n, "both", "all") }} groups.
      coefficients: >-
        The exponentiated {{ plural(values | length, "coefficient, which multiplies", "coefficients, which multiply") }} the geometric
        mean of {{ logged }}, {{ was(values | length) }} {{ values | series }}.
    notes:
      plain: Means are geometric means.
      plus_one: Each mean is the geometric mean of {{ logged }}, less 1.
      sd: The geometric SD is a factor, the exponential of the SD of the logarithm of {{ logged }}.
      minus: Ratios are of the geometric mean of {{ logged }} among {{ names[1] }} to that among {{ names[0] }}.
      each_minus: Ratios are of the geometric mean of {{ logged }} in each group to that among {{ names[0] }}.
      coefficients: >-
        Estimates are for the natural logarithm of {{ logged }}. The exponential of a coefficient is the factor by which its term
        multiplies the geometric mean of {{ logged }}.
      scale: Values are on the log scale of the model.
caveats:
  longitudinal:
    log:
      plain:
        full: Geometric means are lower than arithmetic means, and a ratio of geometric means need not equal that of arithmetic means.
      plus_one:
        full: >-
          Because 1 was added before taking logarithms, the results depend on the unit of {{ response }}, and the ratios are not
          ratios of {{ response }} itself.
    log_variance:
      full: >-
        The model assumed a constant variance on the log scale, but the observed geometric SDs ranged from {{ low | num(2) }} to
        {{ high | num(2) }}, so the confidence intervals may be too wide for some estimates and too narrow for others.
      brief: The model assumed a constant variance, but observed geometric SDs ranged from {{ low | num(2) }} to {{ high | num(2) }}.
