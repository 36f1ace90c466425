inherit_from: ../.rubocop.yml

Layout/LineLength:
  Max: 140
