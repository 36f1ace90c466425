# frozen_string_literal: true

module ActiveadminMcp
  module Tools
    # The params that several built-in tools take.
    module Params
      # Past any real table, and within what a database takes.
      LAST_OFFSET = 10**15

      RESOURCE = { resource: { required: true, hint: "From list_resources" } }.freeze
      ID = { id: { required: true, read_as: :id } }.freeze
      PARENT = { parent_id: { read_as: :id, hint: "For a nested resource" } }.freeze
      VERSION = { version: { hint: "From show, to refuse a changed record" } }.freeze
      OFFSET = { offset: { type: :integer, minimum: 0, maximum: LAST_OFFSET, hint: "From next_offset" } }.freeze
      SHAPE = { fields: { type: :array, hint: "Only these attributes" },
                include: { type: :array, hint: "Associations" } }.freeze
      FORMAT = { format: { enum: %w[records table], hint: "table is far shorter" } }.freeze
      FILTERS = {
        q: { type: :object,
             hint: "Ransack filters: {\"name_i_cont\":\"an\",\"status_in\":[\"open\"]," \
                   "\"created_at_gteq\":\"2026-01-31\"}. Also eq, not_eq, lt, lteq, gt, start, end, null, blank" },
        scope: { hint: "One of its scopes. The default one may not hold every record" }
      }.freeze
      SAME_FILTERS = FILTERS.merge(q: { type: :object, hint: "As in query" }).freeze
      ATTRIBUTES = { attributes: { type: :object, required: true, read_as: :attributes } }.freeze

      # Each is the name of a constant here, or a Hash of a tool's own.
      #: (*untyped) -> Hash[Symbol, untyped]
      def self.[](*parts) = parts.map { |part| part.is_a?(Symbol) ? const_get(part.upcase) : part }.reduce({}, :merge)
    end
  end
end
