# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # The doctor's words on what else each permitted destroy can delete.
    class CascadeReport
      # @rbs @graph: Admin::Writing::Cascade::Graph?
      # @rbs @registrations: Array[Admin::Registration]

      APPROVALS = { "in_admin" => " (needs an approval in the admin)", "anywhere" => " (needs an approval)" }.freeze

      #: (Array[Admin::Registration]) -> void
      def initialize(registrations)
        catalog = Catalog.current
        @registrations = registrations.select { |one| catalog.built_ins_of(one).include?(Tools::BuiltIn::Destroy) }
      end

      #: () -> Array[String]
      def lines
        ActiveadminMcp.config.read_only ? [] : @registrations.filter_map { |registration| line(registration) }
      rescue ActiveRecord::ActiveRecordError
        ["unknown, because the tables cannot be read."]
      end

      private

      #: (Admin::Registration) -> String?
      def line(registration)
        own = Admin::Writing::Cascade::Table.of(registration.model)
        tables = graph.reached_from(own)
        parts = tables.map { |table| "#{table.name}#{approval(table)}" }.uniq.sort
        parts << "whatever a polymorphic belongs_to names" if [own, *tables].any? { |table| graph.open_ended?(table) }
        "#{registration.name}: #{parts.join(", ")}" if parts.any?
      end

      #: (Admin::Writing::Cascade::Table) -> String?
      def approval(table) = APPROVALS.slice(*graph.guards_on(table).map(&:confirm).sort.reverse).values.first

      #: () -> Admin::Writing::Cascade::Graph
      def graph
        @graph ||= begin
          pools = @registrations.map { |registration| registration.model.connection_pool }.uniq
          tables = pools.flat_map do |pool|
            pool.with_connection(&:tables).map { |name| Admin::Writing::Cascade::Table.new(name, pool) }
          end
          Admin::Writing::Cascade::Graph.new(also: tables)
        end
      end
    end
  end
end
