# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The check on what a filter or an order reads. The app's own SQL may reach any table and column.
      class SqlCheck
        # @rbs @agent: Agent
        # @rbs @rule: HiddenAttributes

        # Why a column may not be compared: it is :secret, outside :only, behind a :reader, or in a resource that is
        # :unreachable.
        class Obstacle
          attr_reader :cause #: Symbol
          attr_reader :model #: untyped
          attr_reader :column #: String?

          #: (Symbol, untyped, ?String?) -> void
          def initialize(cause, model, column = nil)
            @cause = cause
            @model = model
            @column = column
          end
        end

        # As eager loading selects every column of each table.
        EAGER_COLUMN = /\S+ AS t\d+_r\d+/
        # A key of a JSON column is the only text that may name something.
        LITERAL = /(?:->>?\s*)?'(?:[^']|'')*'/

        # Each name in some SQL, after its table if it has one.
        #: (String) -> Array[[String?, String]]
        def self.names(sql)
          bare = sql.gsub(LITERAL) do |literal|
            literal.start_with?("->", "'$") ? literal.scan(/\w+/).map { |key| " json.#{key} " }.join : " "
          end
          bare.delete('"`').scan(/(?:(\w+)\.)?([a-z_]\w*)/i).uniq #: untyped
        end

        #: (HiddenAttributes, Agent) -> void
        def initialize(rule, agent)
          @rule = rule
          @agent = agent
        end

        # `name` may also be a ransacker's.
        #: (untyped, String) -> Obstacle?
        def of_column(model, name)
          return Obstacle.new(:unreachable, model) unless reachable?(model)
          return Obstacle.new(:secret, model, name) if @rule.secret?(model, [name])
          return if !model.columns_hash.key?(name) || @rule.comparable?(model, name)

          Obstacle.new(@rule.allows?(model, [name]) ? :reader : :only, model, name)
        end

        # To follow an association tells each foreign key on its way. `model` may have inherited it.
        #: (untyped, untyped) -> Obstacle?
        def of_association(model, link)
          owners = [*link.chain.drop(1).map(&:klass), model]
          link.chain.zip(owners).flat_map do |step, owner|
            step = step.source_reflection while step.through_reflection?
            Array.wrap(step.foreign_key).filter_map { |key| of_key(step.belongs_to? ? owner : step.klass, key.to_s) }
          end.first
        end

        # For the associations that a Ransack condition follows.
        #: (untyped) -> Obstacle?
        def of_joins(condition)
          root = condition.context.base
          return if condition.attributes.all? { |attribute| attribute.parent.equal?(root) }

          # Ransack does not keep which join hangs from which.
          root.map(&:base_klass).product(root.drop(1).map(&:reflection)).filter_map do |model, link|
            of_association(model, link) if model <= link.active_record
          end.first
        end

        # `statement` has the tables that `sql` may refer to.
        #: (untyped, String, ?String) -> Obstacle?
        def of_sql(model, sql, statement = sql)
          names = SqlCheck.names(sql.gsub(EAGER_COLUMN, "")) - SqlCheck.names(model.unscoped.to_sql)
          models = models_in(model, SqlCheck.names("#{sql} #{statement}").flatten)
          names.lazy.filter_map { |table, name| of_name(models, table, name) }.first
        end

        # For the relation that the block builds, and each statement that it runs on the way.
        #: (untyped) { () -> untyped } -> Obstacle?
        def of_relation(model, &)
          thread = Thread.current
          statements = [] #: Array[String]
          note = lambda do |event|
            statements << event.payload[:sql] if Thread.current == thread && event.payload[:name] != "SCHEMA"
          end
          relation = ActiveSupport::Notifications.subscribed(note, "sql.active_record", &)
          [*relation&.to_sql, *statements].lazy.filter_map { |sql| of_sql(model, sql) }.first
        end

        private

        #: (untyped, String) -> Obstacle?
        def of_key(model, key)
          Obstacle.new(@rule.secret?(model, [key]) ? :secret : :only, model, key) unless @rule.allows?(model, [key])
        end

        # Under an alias, or under no table, it may be a column of any of the models.
        #: (Hash[String, untyped], String?, String) -> Obstacle?
        def of_name(models, table, name)
          owners = models.slice(table.to_s).presence || models
          holders = owners.values.select { |one| one.columns_hash.key?(name) || one.columns_hash.key?(name.downcase) }
          if table && holders.empty? && @rule.select([name]).any?
            return Obstacle.new(:secret, owners.values.first,
                                name)
          end

          holders.lazy.filter_map { |one| of_column(one, one.columns_hash.key?(name) ? name : name.downcase) }.first
        end

        # By their tables.
        #: (untyped, Array[String?]) -> Hash[String, untyped]
        def models_in(own, words)
          registered = Catalog.current.registrations.select(&:active_record?).map(&:model)
          named = [own, *registered, *ActiveRecord::Base.descendants].select do |one|
            one.name && (one == own || words.include?(one.table_name))
          end
          named.uniq(&:table_name).select(&:table_exists?).index_by(&:table_name)
        end

        #: (untyped) -> bool
        def reachable?(model)
          registrations = Catalog.current.registrations_of(model)
          !(model < Record) && (registrations.empty? || registrations.any? { |one| @agent.reaches?(one) })
        end
      end
    end
  end
end
