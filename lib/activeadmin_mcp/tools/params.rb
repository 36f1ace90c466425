# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # The params that several built-in tools take.
    module Params
      # Past any real table, and within what a database takes.
      LAST_OFFSET = 10**15

      RESOURCE = { resource: { required: true, hint: "Its name, from list_resources" } }.freeze
      ID = { id: { required: true, read_as: :id, hint: "Its primary key, its url, or the id in that url" } }.freeze
      PARENT = { parent_id: { read_as: :id, hint: "For a nested resource, its parent's id" } }.freeze
      VERSION = { version: { hint: "From show. The call is refused if the record has changed" } }.freeze
      OFFSET = {
        offset: { type: :integer, minimum: 0, maximum: LAST_OFFSET, hint: "The last result's next_offset" }
      }.freeze
      SHAPE = {
        fields: { type: :array, hint: "Only these attributes, \"display\", or labels under it" },
        include: { type: :array, hint: "Associations to put inside each record" }
      }.freeze
      FORMAT = { format: { enum: %w[records table], hint: "table gives columns and rows, in far fewer bytes" } }.freeze
      FILTERS = {
        q: { type: :object,
             hint: "Filters that must all hold, each an attribute and a predicate: {\"name_cont\": \"an\", " \
                   "\"status_in\": [\"open\"], \"created_at_gteq\": \"2026-01-31\", " \
                   "\"name_or_email_start\": \"jo\"}. " \
                   "Also i_cont, eq, not_eq, lt, lteq, gt, end, null, blank" },
        scope: { hint: "A tab of the index page. Left out, its default tab applies, which may not hold every record" }
      }.freeze
      ATTRIBUTES = {
        attributes: { type: :object, required: true, read_as: :attributes,
                      hint: "By the names in describe_form. Children go under their param, as a list of objects: " \
                            "with id to change one, and \"_destroy\": true to remove it. A file is " \
                            "{filename, text or base64} or {upload}" }
      }.freeze

      # Each is the name of a constant here, or a Hash of a tool's own.
      #: (*untyped) -> Hash[Symbol, untyped]
      def self.[](*parts) = parts.map { |part| part.is_a?(Symbol) ? const_get(part.upcase) : part }.reduce({}, :merge)
    end
  end
end
