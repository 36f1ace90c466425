AllCops:
  TargetRubyVersion: 3.1
  NewCops: enable
  SuggestExtensions: false
  Exclude:
    - "{target,tmp}/**/*"
    - "spec/dummy/tmp/**/*"
    - "**/node_modules/**/*"

Style/StringLiterals:
  EnforcedStyle: double_quotes

Style/StringLiteralsInInterpolation:
  EnforcedStyle: double_quotes

Layout/LineLength:
  AutoCorrect: false

Layout/LeadingCommentSpace:
  AllowRBSInlineAnnotation: true

# Modules that only hold other files' classes are opened in many places.
Style/Documentation:
  Enabled: false

# Ruby 3.1 cannot pass an anonymous block on from inside another block.
Naming/BlockForwarding:
  Enabled: false

Style/ArgumentsForwarding:
  Enabled: false

# `value = lookup or return` reads as a guard.
Style/AndOr:
  EnforcedStyle: conditionals

Metrics/AbcSize:
  Max: 30
  Exclude: ["spec/**/*"]

Metrics/CyclomaticComplexity:
  Max: 10

Metrics/PerceivedComplexity:
  Max: 10

Metrics/MethodLength:
  Max: 16
  Exclude: ["spec/**/db/migrate/*"]

Metrics/ClassLength:
  Max: 120

# A hook's variable lives in someone else's object, and so has our prefix.
Naming/MemoizedInstanceVariableName:
  Exclude: ["lib/**/choice_limit.rb"]

# Settings such as `oauth` are named by what a user types.
Naming/PredicateMethod:
  Exclude: ["lib/activeadmin_mcp/configuration.rb"]

Metrics/ParameterLists:
  CountKeywordArgs: false

Metrics/BlockLength:
  Exclude: ["spec/**/*", "lib/views/**/*", "*.gemspec"]
