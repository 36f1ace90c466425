# frozen_string_literal: true

require "json_schemer"

RSpec.describe "Replies, against the official schemas" do
  folder = Pathname(__dir__).join("../../../shared/reference/mcp-schema")

  %w[2025-03-26 2025-06-18 2025-11-25 2026-07-28].each do |version|
    context "in #{version}" do
      before { skip "the official schemas are not at ../shared/reference/mcp-schema" unless folder.exist? }

      let(:document) { JSON.parse(folder.join("#{version}.json").read) }
      let(:section) { document.key?("$defs") ? "$defs" : "definitions" }

      define_method(:ask) do |method, params = {}|
        next modern_rpc(method, params) if version == Client::MODERN

        rpc(method, params, headers: { "MCP-Protocol-Version" => version })
      end

      def violations(value, name) = JSONSchemer.schema(document).ref("#/#{section}/#{name}").validate(value).pluck("error")

      def expect_result(reply, name)
        expect(violations(reply, "JSONRPCMessage")).to eq([])
        expect(violations(reply.fetch("result"), name)).to eq([])
      end

      it "introduces itself" do
        next expect_result(ask("server/discover"), "DiscoverResult") if version == Client::MODERN

        expect_result(ask("initialize", protocolVersion: version), "InitializeResult")
        expect_result(ask("ping"), "EmptyResult")
      end

      it "lists tools, each with a valid input schema" do
        reply = ask("tools/list")

        expect_result(reply, "ListToolsResult")
        expect(reply.dig("result", "tools").pluck("inputSchema")).to be_present.and all(satisfy { JSONSchemer.valid_schema?(_1) })
        expect(violations(reply["result"].except("tools"), "ListToolsResult")).not_to be_empty
      end

      it "gives a success, a failure and a download" do
        probe_action(:collection) { send_data "\xFF\x00".b, filename: "é 1.bin" }

        [["volunteer_flag", { id: volunteer.id }], ["volunteer_flag", {}], ["volunteer_probe", {}]].each do |name, arguments|
          expect_result(ask("tools/call", name:, arguments:), "CallToolResult")
        end
      end

      it "gives the view, and rows with their links" do
        volunteer

        expect_result(ask("resources/list"), "ListResourcesResult")
        expect_result(ask("resources/templates/list"), "ListResourceTemplatesResult")
        expect_result(ask("resources/read", uri: "ui://admin/view"), "ReadResourceResult")
        expect_result(ask("tools/call", name: "query", arguments: { resource: "Volunteer" }), "CallToolResult")
      end

      if version == Client::MODERN
        %i[form url].each do |mode|
          it "asks for a confirmation by #{mode}" do
            counting_action(confirm: true)
            meta = { "io.modelcontextprotocol/protocolVersion" => version,
                     "io.modelcontextprotocol/clientCapabilities" => { elicitation: { mode => {} } } }
            reply = ask("tools/call", name: "volunteer_probe", arguments: { id: volunteer.id }, _meta: meta)

            expect_result(reply, "InputRequiredResult")
            expect(reply.dig("result", "inputRequests", "confirm", "params", "mode")).to eq(mode.to_s)
          end
        end
      end

      it "gives errors" do
        [ask("tools/call", name: "nothing"), ask("nothing"), ask("resources/read", uri: "ui://nothing")].each do |reply|
          expect(reply).to include("error")
          expect(violations(reply, "JSONRPCMessage")).to eq([])
        end
      end
    end
  end
end
