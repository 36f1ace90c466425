# frozen_string_literal: true

# What each client is known to send. None of them is run here, and a client may have changed since.
#
# The profiles of claude.ai, Claude Code and ChatGPT are written from public copies of their metadata documents and server
# developers' reports; Cursor's from such reports; VS Code's from its source and its document; and Gemini CLI's from its
# source at 0.56. Where those say nothing, a profile sends what the official client does.
#
# A client has a `document` that it publishes, or a `registration` that it posts. It asks for the scopes of the
# `:challenge` or of the `:server`'s metadata, and `offline` adds offline_access where the server lists it.
module ClientProfiles
  PUBLIC = { grant_types: %w[authorization_code refresh_token], response_types: %w[code], token_endpoint_auth_method: "none" }.freeze
  VIEWS = { "io.modelcontextprotocol/ui" => { mimeTypes: %w[text/html;profile=mcp-app] } }.freeze
  SDK = { scopes: :challenge, offline: true, first_id: 0, version: "2025-11-25" }.freeze

  claude = { **SDK, name: "claude-ai", redirect_uri: "https://claude.ai/api/mcp/auth_callback", capabilities: { extensions: VIEWS },
                    headers: { "Origin" => "https://claude.ai" } }
  claude_metadata = { client_name: "Claude", redirect_uris: [claude[:redirect_uri]], **PUBLIC }

  claude_code = { **SDK, name: "claude-code", redirect_uri: "http://localhost:51234/callback", capabilities: { roots: {}, elicitation: {} },
                         also: %w[prompts/list resources/list] }

  chatgpt = { name: "openai-mcp", redirect_uri: "https://chatgpt.com/connector_platform_oauth_redirect", scopes: :challenge, offline: true,
              first_id: 1, version: "2025-11-25",
              capabilities: { experimental: { "openai/visibility" => { enabled: true } }, extensions: VIEWS } }
  chatgpt_metadata = { client_name: "ChatGPT", redirect_uris: [chatgpt[:redirect_uri]], **PUBLIC }

  cursor_addresses = %w[cursor://anysphere.cursor-mcp/oauth/callback https://www.cursor.com/agents/mcp/oauth/callback
                        http://localhost:8787/callback]
  cursor = { **SDK, name: "cursor-vscode", version: "2025-06-18", capabilities: { roots: {}, elicitation: {} },
                    also: %w[prompts/list resources/list],
                    registration: { client_name: "Cursor", redirect_uris: cursor_addresses, **PUBLIC } }

  vs_code = { name: "Visual Studio Code", scopes: :challenge, first_id: 1, version: "2025-11-25", version_header: false,
              capabilities: { roots: { listChanged: true }, sampling: {}, elicitation: { form: {}, url: {} }, extensions: VIEWS,
                              tasks: { list: {}, cancel: {}, requests: { elicitation: { create: {} } } } },
              meta: { progressToken: "6f1c" } }
  vs_code_metadata = { client_name: "Visual Studio Code", application_type: "native", **PUBLIC,
                       redirect_uris: %w[http://127.0.0.1:33418/ https://vscode.dev/redirect] }

  ALL = {
    "Claude" => { **claude, version: "2026-07-28",
                            document: { **claude_metadata,
                              grant_types: [*PUBLIC[:grant_types], "urn:ietf:params:oauth:grant-type:jwt-bearer"] } },
    "Claude, registering" => { **claude, version_header: false,
                                         registration: { **claude_metadata, scope: "claudeai",
                                                                            token_endpoint_auth_method: "client_secret_post" } },
    "Claude Code" => { **claude_code, version: "2026-07-28",
                                      document: { client_name: "Claude Code", **PUBLIC,
                                                  redirect_uris: %w[http://localhost/callback http://127.0.0.1/callback] } },
    "Claude Code, registering" => { **claude_code, registration: { client_name: "Claude Code (admin)", application_type: "native", **PUBLIC,
                                                                   redirect_uris: %w[http://localhost:3118/callback] } },
    "ChatGPT" => { **chatgpt, document: { **chatgpt_metadata, token_endpoint_auth_method: "private_key_jwt",
                                                              token_endpoint_auth_methods_supported: %w[none private_key_jwt],
                                                              token_endpoint_auth_signing_alg: "RS256" } },
    "ChatGPT, registering" => { **chatgpt, registration: chatgpt_metadata },
    **cursor_addresses.to_h { |redirect_uri| ["Cursor, back to #{URI(redirect_uri).host}", { **cursor, redirect_uri: }] },
    "VS Code" => { **vs_code, redirect_uri: "http://127.0.0.1:50123/",
                              document: { **vs_code_metadata,
                                grant_types: [*PUBLIC[:grant_types], "urn:ietf:params:oauth:grant-type:device_code"] } },
    "VS Code, registering, given a URL that ends in a slash" => {
      **vs_code, redirect_uri: "https://vscode.dev/redirect", slash: "/",
                 authorization: { state: "vscode://dynamicauthprovider/example.com/authorize?nonce=a%2Bb&windowId=1" },
                 registration: { **vs_code_metadata, scope: "read write",
                                                     redirect_uris: %w[https://insiders.vscode.dev/redirect https://vscode.dev/redirect
                                                                       http://127.0.0.1/ http://127.0.0.1:33418/] }
    },
    "Gemini CLI" => { name: "gemini-cli-mcp-client", redirect_uri: "http://localhost:40123/oauth/callback", probe: :head, scopes: :server,
                      scope_on_refresh: true, first_id: 0, version: "2025-06-18", capabilities: { roots: { listChanged: true } },
                      registration: { client_name: "Gemini CLI MCP Client", redirect_uris: %w[http://localhost:40123/oauth/callback],
                                      scope: "read write offline_access", **PUBLIC } }
  }.freeze
end
