# frozen_string_literal: true

target :lib do
  check "lib", inline: true
  signature "sig"
  library "json", "digest", "securerandom", "monitor", "date", "time", "timeout", "delegate", "yaml", "uri"

  diagnostics = Steep::Diagnostic::Ruby
  configure_code_diagnostics diagnostics.strict.merge(
    # A prepended module calls `super` into Rails, which has no signatures here.
    diagnostics::UnexpectedSuper => nil,
    diagnostics::UnannotatedEmptyCollection => nil
  )
end
