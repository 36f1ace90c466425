# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module BuiltIns
      class RequestUpload < BuiltIn
        # @rbs @page_url: String?

        NOTE = "PUT the bytes to upload_url once, with no token (curl -T FILE 'URL'), or ask the user to drop the " \
               "file on page_url. Then give {\"upload\": …} wherever a file is taken."

        declare "Get a URL and a page to upload a large file to.",
                position: 160, params: { filename: { required: true, read_as: :text } }

        #: (Admin::Registration) -> String?
        def self.obstacle(_registration) = nil

        # A read token can use a file only where a read-only action takes one.
        #: () -> bool
        def self.for_readers? = Admin::Catalog.current.tools.any? { |tool| tool.read_only? && tool.takes_files? }

        private

        #: () -> void
        def admit
          agent.inside do |context|
            Tools::ResourceFinder.new(context).admitted { |visit, _| @page_url ||= visit.controller.mcp_url("upload") }
          end
          raise Refusal.turned_away unless @page_url
        end

        #: () -> Answer
        def perform
          file = StoredFile.open_for(StoredFile::UPLOAD, agent, name: FileName.clean(params.fetch("filename")))
          data = { upload: file.key,
                   upload_url: "#{agent.endpoint_url}/uploads/#{file.key}?token=#{file.upload_tokens.first}",
                   page_url: Admin::McpPage.with_id(@page_url.to_s, file.key), expires_at: file.expires_at.utc.iso8601,
                   max_bytes: StoredFile.most_upload_bytes, note: NOTE }
          Answer.of(Tools::Result.new(data, verbatim: data.keys))
        end
      end
    end
  end
end
