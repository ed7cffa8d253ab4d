# Each item has its number, our wording, `where` it is reported and what the author must `add`; with neither, it does not
# apply. A semicolon ends each place. under(section, heading) and saying(section, words) look in the finished main text,
# shown(ids) names tables and figures, and wrote(key) is the author's text for that part, if the paper holds any;
# place(key) is where. In `add`, `found` holds the places that `where` gave. `confirm` is what we cannot tell from the
# record, such as what the author's text says; it gives way to `add`.
guidelines:
  header: {number: Item, item: What to report, where: Where}
  supply: "Author to supply: {{ what }}"
  confirm: "Author to confirm: {{ what }}"
  own_text: Where a place holds the author’s own text, that text is present but was not checked against the item.
  cohort: '{{ saying("Results", "cohort comprised|observed values are given") or under("Results", "cohort") }}'
  lost: '{% if outcomes | selectattr("lost") | list %}{{ saying("Results", "were missing for|no usable measurement") or "Results;" }}{% endif %}'
  strobe:
    caption: STROBE Checklist for Cohort Studies
    note: >-
      Items are numbered as in the STROBE statement (von Elm et al. Lancet. 2007;370:1453-1457) and put in shorter words.
      {% include "guidelines.own_text" %}
    1a:
      item: The design, named in the title or abstract
      where: >-
        {% for word in ("cohort", "observational") %}{% if word in (r.title or "") | lower %}Title;{% endif %}
        {% if word in wrote("abstract_setting") | lower %}Abstract;{% endif %}{% endfor %}{{ saying("Abstract", "cohort study") }}
      add: '{% if not found %}the name of the design{% endif %}'
    1b:
      item: A fair summary of methods and findings
      where: Abstract
      add: '{% if not wrote("abstract_setting") %}the setting and dates{% endif %}'
    "2":
      item: Background and reason for the study
      where: '{% if wrote("introduction") %}Introduction{% endif %}'
      add: '{% if not wrote("introduction") %}the introduction{% endif %}'
    "3":
      item: Aims and hypotheses
      where: 'Abstract; {% if wrote("introduction") %}Introduction{% endif %}'
      add: '{% if not wrote("introduction") %}any hypotheses{% endif %}'
      confirm: that any hypotheses are stated
    "4":
      item: Main features of the design
      where: '{% if wrote("setting") %}{{ under("Methods", "population") }}{% endif %}'
      add: '{% if not wrote("setting") %}the study design{% endif %}'
      confirm: that the design is described there
    "5":
      item: Setting, places, and dates
      where: '{% include "guidelines.strobe.4.where" %}'
      add: '{% if not wrote("setting") %}the setting and dates{% endif %}'
      confirm: that the places and dates are given there
    6a:
      item: Eligibility, selection, and methods of follow-up
      where: '{{ under("Methods", "population") }}'
      add: '{% if not wrote("setting") %}the source of the data and the methods of follow-up{% endif %}'
      confirm: that the source, selection, and methods of follow-up are given there
    6b:
      item: Matching criteria and numbers matched
      where: >-
        {% if facts.design and facts.design.matching %}{{ under("Methods", "matching") }}{% include "guidelines.cohort" %}{% endif %}
    "7":
      item: Definitions of outcomes, exposure, and covariates
      where: '{{ under("Methods", "exposure|outcome|covariate") }}'
      add: '{% if not wrote("definitions") %}the definitions{% endif %}'
    "8":
      item: Source and measurement of each variable
      where: '{{ place("definitions") }}'
      add: '{% if not wrote("definitions") %}how each was measured{% endif %}'
    "9":
      item: Steps taken against bias
      where: '{{ under("Methods", "propensity|matching|weighting|stratification|adjustment|^standardi|robust|statistical") }}'
    "10":
      item: How the study came to be this size
      where: '{{ under("Methods", "population") }}{{ shown("flow") }}'
      add: '{% if not wrote("setting") %}what set the size of the data set{% endif %}'
      confirm: that the size of the data set is explained there
    "11":
      item: Handling of quantitative variables
      where: >-
        {{ under("Methods", "covariate|statistical" if facts.longitudinal else "covariate") }}{{ shown("score-model") }}
    12a:
      item: Statistical methods, with control of confounding
      where: '{% include "guidelines.strobe.9.where" %}'
    12b:
      item: Methods for subgroups and interactions
      where: '{% if facts.reviewer and facts.reviewer.subgroups %}{{ under("Methods", "statistical") }}{% endif %}'
    12c:
      item: Handling of missing data
      where: '{{ saying("Methods", "with a missing|missing at random|imput|complete data|was recorded|outcome was missing") }}'
    12d:
      item: Handling of loss to follow-up
      where: >-
        {{ saying("Methods", "missing outcome|drop.?out|missing at random|was censored") }}
        {{ saying("Discussion", "censoring|drop.?out") }}
      confirm: '{% if not found %}that nobody was lost to follow-up{% elif not facts.longitudinal %}that this covers all loss to follow-up{% endif %}'
    12e:
      item: Methods of sensitivity analyses
      where: '{{ saying("Methods", "sensitivity analys|e-value|rosenbaum bounds|pattern.mixture|negative-control") }}'
    13a:
      item: Numbers at each stage
      where: '{% include "guidelines.cohort" %}{{ shown("flow", "outcomes") }}'
      confirm: that no stage came before the data file
    13b:
      item: Reasons for exclusion at each stage
      where: >-
        {% if r.flow.read > r.flow.analysed
        or (facts.longitudinal.completeness.analysed | sum if facts.longitudinal else r.n.treated + r.n.control) < r.n.analysed %}{% include "guidelines.cohort" %}{{ shown("flow") }}{% endif %}
        {% include "guidelines.lost" %}
      confirm: that nobody was excluded before the data file was made
    13c:
      item: A flow diagram
      where: '{{ shown("flow") }}'
    14a:
      item: Characteristics, exposure, and confounders by group
      where: '{{ shown("baseline") }}'
      add: '{% if not found %}a description of the cohort{% endif %}'
    14b:
      item: Numbers with missing data, by variable
      where: >-
        {% if r.flow.exclusions | selectattr("n") | selectattr("reason", "in", ("missing_treatment", "missing_covariates")) | list
        or r.flow.exclusions | selectattr("unknown") | list %}
        {% include "guidelines.cohort" %}{{ shown("flow") }}{% endif %}
        {% include "guidelines.lost" %}
        {% if facts.longitudinal %}{% include "guidelines.cohort" %}{{ shown("observed") }}{% endif %}
        {% if r.variables | selectattr("before") | map(attribute="before.arms") | sum(start=[]) | selectattr("missing") | list %}{{ shown("baseline") }}{% endif %}
        {{ shown("missing-values") }}
    14c:
      item: Length of follow-up
      where: >-
        {% if facts.longitudinal %}{{ shown("observed") }}
        {% else %}{{ saying("Results", "median follow-up") or (under("Methods", "population") if wrote("setting") else "") }}{% endif %}
      add: '{% if not found %}the length of follow-up{% endif %}'
      confirm: '{% if not facts.longitudinal and not saying("Results", "median follow-up") %}that the length of follow-up is given there{% endif %}'
    "15":
      item: Outcome events or summaries
      where: '{{ under("Results", "^outcomes?$| over time$") }}{{ shown("outcomes", "survival-[0-9]+", "observed") }}'
    16a:
      item: Crude and adjusted estimates with intervals, and what was adjusted for
      where: '{{ under("Methods", "covariate|statistical" if facts.longitudinal else "covariate") }}{{ under("Results", "^outcomes?$| over time$") }}{{ shown("outcomes", "forest", "estimators", "means", "estimates") }}'
      add: '{% if facts.longitudinal and (adjusters or facts.design) and r.groups %}unadjusted estimates{% endif %}'
    16b:
      item: Boundaries of categories made from continuous variables
      where: '{{ shown("strata") }}'
      confirm: that boundaries are given for any variable that was made by grouping a continuous one
    16c:
      item: Absolute risks beside relative ones
      where: '{% if r.effects | selectattr("measure", "eq", "risk_difference") | selectattr("analysis", "eq", "primary") | list %}{{ shown("outcomes") }}{% endif %}{{ shown("survival-[0-9]+") }}'
      add: >-
        {% if outcomes | selectattr("traits.summary", "in", ("risk", "curve")) | list and not found %}absolute risks, if relevant{% endif %}
    "17":
      item: Subgroup, sensitivity, and other analyses
      where: >-
        {{ under("Results", "sensitivity|subgroup|unmeasured|estimators|bayesian|model checks", false) }}
        {{ shown("sensitivity.*", "subgroup.*", "rosenbaum", "pattern-mixture", "models") }}
    "18":
      item: Key results, in light of the aims
      where: '{% if wrote("discussion") %}Discussion{% endif %}'
      add: '{% if not wrote("discussion") %}the discussion{% endif %}'
    "19":
      item: Limitations, with the direction and size of possible bias
      where: '{{ under("Discussion", "limitations") }}{% include "guidelines.strobe.18.where" %}'
      add: '{% if not wrote("discussion") %}limitations particular to these data{% endif %}'
      confirm: that the direction and size of possible bias are discussed
    "20":
      item: A cautious interpretation, given other evidence
      where: '{% include "guidelines.strobe.18.where" %}'
      add: '{% include "guidelines.strobe.18.add" %}'
    "21":
      item: Generalizability
      where: '{{ saying("Discussion", "may not apply") }}{% include "guidelines.strobe.18.where" %}'
      add: '{% if not wrote("discussion") %}whether the results hold in other settings{% endif %}'
      confirm: that other settings are discussed
    "22":
      item: Funding and the funders’ role
      where: '{{ place("declarations") }}'
      add: '{% if not wrote("declarations") %}the funding statement{% endif %}'
      confirm: that the funders and their role are given there
  propensity:
    caption: Checklist for Propensity Score Analyses
    note: >-
      Items are numbered as in the brief guidelines of Yao et al (J Natl Cancer Inst. 2017;109:djw323, Table 4) and put in
      shorter words. Their items after number 30 are not listed; for estimates and their discussion, see STROBE items 16 to 21.
    "1":
      item: The method, named in the title or abstract
      where: '{% if "propensity" in (r.title or "") | lower %}Title;{% endif %}{{ saying("Abstract", "propensity|inverse probability") }}'
      add: '{% if not found %}a mention of the propensity score{% endif %}'
    "9":
      item: How the score was used against bias
      where: '{{ under("Methods", "matching|weighting|stratification|adjustment|^standardi|robust") }}'
    "12":
      item: All methods of analysis
      where: '{% include "guidelines.propensity.9.where" %}{{ under("Methods", "statistical") }}'
    "13":
      item: The model for the score
      where: '{{ under("Methods", "propensity") }}{{ shown("score-model") }}'
      confirm: '{% if r.score.model == "supplied" %}that the model behind the supplied score is described{% endif %}'
    "14":
      item: The variables in that model
      where: '{{ under("Methods", "covariate") }}{{ shown("baseline") }}'
      confirm: '{% if r.score.model == "supplied" %}that these variables made the supplied score{% endif %}'
    "15":
      item: How those variables were chosen
      where: '{{ under("Methods", "covariate") }}{{ shown("selection", "refinement") }}'
    "16":
      item: "Matching: algorithm, distance, ratio, replacement, analysis, software, and check of balance"
      where: '{% if facts.design.matching %}{{ under("Methods", "matching|statistical") }}{% endif %}'
    "17":
      item: "Weighting: check of balance"
      where: '{% if facts.design.weighting and facts.design.balances %}{% include "guidelines.propensity.9.where" %}{% endif %}'
    "18":
      item: "Stratification: number of strata and check of balance in each"
      where: '{% if facts.design.method == "stratification" %}{{ under("Methods", "stratification") }}{{ shown("strata", "strata-balance") }}{% endif %}'
      add: '{% if found and not shown("strata-balance") %}balance within each stratum, if it may be shown{% endif %}'
    "19":
      item: How the assumptions were examined
      where: >-
        {% if facts.design.balances %}{{ saying("Methods", "meaningful imbalance") }}{% endif %}
        {{ under("Results", "unmeasured", false) }}{{ shown("overlap") }}
    "20":
      item: Handling of missing data in the score
      where: '{{ saying("Methods", "imput|complete data|was recorded") }}'
    "25.4":
      item: "Matching: size of each group before and after"
      where: '{% if facts.design.matching %}{% include "guidelines.cohort" %}{{ shown("flow", "baseline") }}{% endif %}'
    "28":
      item: Characteristics of each group beforehand
      where: '{{ shown("baseline") }}'
    "29":
      item: Characteristics and balance after matching, weighting, or stratification
      where: '{% if facts.design.balances %}{{ under("Results", "balance") }}{{ shown("baseline", "love", "strata-balance") }}{% endif %}'
    "30":
      item: Numbers with missing data, by variable
      where: '{% include "guidelines.strobe.14b.where" %}'
