# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # The doctor's words on what else each permitted destroy can delete.
    class CascadeReport
      # @rbs @graph: Admin::Gates::Cascade::Graph?
      # @rbs @models: Hash[String, untyped]?
      # @rbs @registrations: Array[Admin::Registration]

      APPROVALS = { "in_admin" => " (needs an approval in the admin)", "anywhere" => " (needs an approval)" }.freeze

      #: (Array[Admin::Registration]) -> void
      def initialize(registrations)
        @registrations = registrations
      end

      #: () -> Array[String]
      def lines
        ActiveadminMcp.config.read_only ? [] : models.filter_map { |name, model| line(name, model) }
      rescue ActiveRecord::ActiveRecordError
        ["unknown, because the tables cannot be read."]
      end

      private

      # Those whose rows may be deleted, by the name of their resource or their path from it.
      #: () -> Hash[String, untyped]
      def models
        @models ||= @registrations.each_with_object({}) do |registration, all|
          tools = Admin::Catalog.current.built_ins_of(registration)
          all[registration.name] = registration.model if tools.include?(Tools::BuiltIns::Destroy)
          all.merge!(children_of(registration)) if tools.include?(Tools::BuiltIns::Update)
        end
      end

      #: (Admin::Registration) -> Hash[String, untyped]
      def children_of(registration)
        registration.destroyable_children.to_h do |path|
          child = registration.model
          path.split(".").each do |name|
            child = child&.reflect_on_association(name)&.then { |link| link.klass unless link.polymorphic? }
          end
          ["#{registration.name}'s #{path}", child]
        end.compact
      end

      #: (String, untyped) -> String?
      def line(name, model)
        own = Admin::Gates::Cascade::Table.of(model)
        tables = graph.reached_from(own)
        parts = tables.map { |table| "#{table.name}#{approval(table)}" }.uniq.sort
        parts << "whatever a polymorphic belongs_to names" if [own, *tables].any? { |table| graph.open_ended?(table) }
        "#{name}: #{parts.join(", ")}" if parts.any?
      end

      #: (Admin::Gates::Cascade::Table) -> String?
      def approval(table) = APPROVALS.slice(*graph.guards_on(table).map(&:confirm).sort.reverse).values.first

      #: () -> Admin::Gates::Cascade::Graph
      def graph
        @graph ||= begin
          pools = models.values.map(&:connection_pool).uniq
          tables = pools.flat_map do |pool|
            pool.with_connection(&:tables).map { |name| Admin::Gates::Cascade::Table.new(name, pool) }
          end
          Admin::Gates::Cascade::Graph.new(also: tables)
        end
      end
    end
  end
end
