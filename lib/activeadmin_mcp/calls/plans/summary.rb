# frozen_string_literal: true

module ActiveadminMcp
  module Calls
    module Plans
      # A plan in a line for each tool and resource: "107 volunteers: team Red → Blue". It names every field that any
      # item gives. A value is told where all have the same, and this user may now read it in the first of them.
      class Summary
        # @rbs @agent: Admin::Agent?
        # @rbs @labels: Admin::History::ChangeLabels?
        # @rbs @plan: Plan
        # @rbs @samples: Hash[Integer, Admin::History::RecordChange]

        LONGEST_VALUE = 80

        # What the core is given of one item. An action's arguments count as new values.
        #: (PlanItem) -> Hash[Symbol, untyped]
        def self.part_of(item)
          change = item.details.fetch("change")
          changes = change["changes"] || item.details.fetch("arguments", {}).transform_values { |value| [nil, value] }
          { item: item.position, tool: item.tool, resource: change.fetch("resource"), changes: }
        end

        # Without an agent, it has no values.
        #: (Plan, Admin::Agent?) -> void
        def initialize(plan, agent)
          @plan = plan
          @agent = agent
        end

        #: () -> Array[String]
        def lines
          groups = @plan.summary
          read_samples(groups.flat_map { |group| group["fields"].values.pluck("item") }.uniq)
          groups.map do |group|
            fields = group["fields"].map { |name, field| field_text(group, name, field) }
            [heading(group), fields.join("; ").presence].compact.join(": ")
          end
        end

        private

        #: (Array[Integer]) -> void
        def read_samples(positions)
          read = ItemList.read(@plan, @plan.items.where(position: positions).to_a, @agent, planned: true)
          @samples = read.to_h { |item, one| [item.position, one&.told] }.compact
          return if @samples.empty?

          @labels = @agent&.inside { |context| Admin::History::ChangeLabels.new(context, @samples.values) }
        end

        #: (Hash[String, untyped]) -> String
        def heading(group)
          catalog = Admin::Catalog.current
          tool, resource, count = group.values_at("tool", "resource", "count")
          config = catalog.registration(resource)&.config
          noun = (count == 1 ? config&.resource_label : config&.plural_resource_label) || resource
          records = "#{count} #{noun.to_s.gsub(/\b\p{Lu}(?=\p{Ll})/, &:downcase)}"
          return Wording.t("plan.summary.#{tool}", records:) if Request::BUILT_INS.include?(tool)

          Wording.t("plan.summary.action", records:, action: catalog.tool(tool)&.description || tool.humanize)
        end

        #: (Hash[String, untyped], String, Hash[String, untyped]) -> String
        def field_text(group, name, field)
          resource = group["resource"]
          label = (@labels&.field(resource, name) || name.humanize).sub(/\A\p{Lu}(?=\p{Ll})/, &:downcase)
          from, to = values(group, name, field)
          arrow = [from, "→"] if group["tool"] == "update"
          some = "(#{field["count"]})" if field["count"] < group["count"]
          [label, *arrow, to || Wording.t("plan.summary.various"), some].compact.join(" ")
        end

        #: (Hash[String, untyped], String, Hash[String, untyped]) -> Array[String?]
        def values(group, name, field)
          sample = @samples[field["item"]] or return [nil, Wording.t("values.unreadable")]
          pair = ItemCheck::FORMS.include?(group["tool"]) ? sample.changes[name] : field["first"]
          return [nil, Wording.t("values.unreadable")] unless pair && @plan.values_kept?

          pair.zip(field["alike"]).map { |value, alike| value_text(group["resource"], name, value) if alike }
        end

        # Quoted where it could pass for another field.
        #: (String, String, untyped) -> String
        def value_text(resource, name, value)
          text = (@labels&.value(resource, name, value) || value.to_s).truncate(LONGEST_VALUE)
          return Wording.t("arguments.empty") if text.empty?

          text.match?(/[;→\n"]/) ? JSON.generate(text) : text
        end
      end
    end
  end
end
