# The starts of US words in the templates, and their UK forms. The longest that fits is used, also after un-, non-, re-,
# mis- and multi-.
uk:
  analyz: analys
  behavior: behaviour
  categoriz: categoris
  center: centre
  centered: centred
  centering: centring
  characteriz: characteris
  color: colour
  dichotomiz: dichotomis
  emphasiz: emphasis
  enrollment: enrolment
  favor: favour
  generaliz: generalis
  gray line: grey line
  gray point: grey point
  hospitaliz: hospitalis
  initializ: initialis
  labeled: labelled
  labeling: labelling
  lineariz: linearis
  marginaliz: marginalis
  maximiz: maximis
  minimiz: minimis
  modeled: modelled
  modeling: modelling
  neighbor: neighbour
  normaliz: normalis
  optimiz: optimis
  parameteriz: parameteris
  penaliz: penalis
  randomiz: randomis
  recogniz: recognis
  regulariz: regularis
  skeptic: sceptic
  stabiliz: stabilis
  standardiz: standardis
  studentiz: studentis
  summariz: summaris
  totaled: totalled
  winsoriz: winsoris
# What a cross-sectional study says in place of a cohort study's words; `prevalence` unless an outcome is an event in time.
vocabularies:
  sample: {cohort: sample, baseline characteristic: characteristic, baseline covariate: covariate, at baseline: overall}
  prevalence: {relative risk: prevalence ratio, RR: PR, risk difference: prevalence difference}
# Adjectives that label a yes-or-no variable, and the variable as a noun.
as_nouns:
  {married: marital status, unmarried: marital status, single: marital status, widowed: marital status,
   employed: employment status, unemployed: employment status, retired: employment status,
   insured: insurance status, uninsured: insurance status, homeless: housing status,
   postmenopausal: menopausal status, premenopausal: menopausal status, male: sex, female: sex,
   black: race, white: race, asian: race, hispanic: ethnicity, elderly: age group, rural: residence, urban: residence,
   smoker: smoking status, current smoker: smoking status, ever smoker: smoking status,
   obese: obesity, diabetic: diabetes, hypertensive: hypertension, anemic: anemia, frail: frailty, pregnant: pregnancy,
   nulliparous: parity, primiparous: parity, multiparous: parity, elective: urgency, urgent: urgency, emergent: urgency}
# Words that need no label as the name of a column, and say nothing about who was studied.
plain_columns: >-
  age sex gender race ethnicity education income occupation smoking weight height diabetes hypertension obesity asthma
  cancer dementia depression stroke stage grade albumin bilirubin creatinine hemoglobin haemoglobin cholesterol glucose
  participants patients people subjects individuals persons
  parity region hospital insurance death mortality recurrence relapse readmission infection bleeding pain cost time
# Short names of categories that need no label.
plain_levels: >-
  yes no none other both any all some never ever past prior new old young adult child low mid high mild poor fair good
  small large short long early late first third left right upper lower north south east west urban rural city town
  white black asian mixed home alone daily often rare heavy light obese lean thin acute open local oral full part
  liver lung colon brain skin bone heart renal head neck hip knee i ii iii iv v a b c d
# Things that people do or gain, of which nobody is at "risk".
gains: >-
  abstinence acceptance adherence adoption attendance breastfeeding cessation collection completion compliance cure
  employment enrollment enrolment healing immunization immunisation improvement initiation participation quitting recovery
  remission resolution response retention satisfaction screening success switching uptake vaccination volunteering
# Events that nobody wants, so that a forest plot can say which side is favored.
harms: >-
  amputation bleeding complication death delirium dementia embolism exacerbation failure fracture hemorrhage haemorrhage
  hospitalization hospitalisation infarction infection injury leak metastasis morbidity mortality pneumonia preeclampsia
  progression readmission recurrence reinfection rejection relapse reoperation sepsis stillbirth stroke thrombosis toxicity
