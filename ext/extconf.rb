# frozen_string_literal: true

require "mkmf"
require "rb_sys/mkmf"

unless system(ENV.fetch("CARGO", "cargo"), "--version", out: File::NULL, err: File::NULL)
  abort "activeadmin_mcp has a Rust core, and cargo is not on the PATH. Install Rust 1.88 or later " \
        "(https://rustup.rs) and libclang (Debian and Ubuntu: libclang-dev), then try again."
end

create_rust_makefile("activeadmin_mcp/activeadmin_mcp_native") do |rust|
  rust.auto_install_rust_toolchain = false
  rust.use_stable_api_compiled_fallback = true
  rust.extra_cargo_args = ["--locked"]
end
