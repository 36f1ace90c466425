# frozen_string_literal: true

require "action_view/testing/resolvers"

module ActionForms
  # Gives the volunteers ERB templates, by their paths under admin/.
  def with_templates(templates)
    files = templates.transform_keys { |path| "admin/#{path}.html.erb" }
    on_volunteers { controller { prepend_view_path ActionView::FixtureResolver.new(files) } }
  end

  # Adds the tool volunteer_probe, whose GET draws `form`. Without a block, its POST answers with its params.
  def form_action(form, kind: :member, **mcp, &body)
    probe_action(kind, method: %i[get post], form: true, **mcp) do
      next render(inline: form) if request.get?
      next instance_exec(&body) if body

      Volunteer.first&.increment!(:hours)
      render json: request.request_parameters.merge(request.query_parameters)
    end
  end

  def plain_form(inputs, **options, &) = form_action("<%= form_tag do %>#{inputs}<% end %>", **options, &)

  def fill_in(**attributes) = probe(attributes:)

  def sent(**attributes) = fill_in(**attributes).then { |result| result.fetch("data") { raise "It failed: #{result}" } }

  def action_fields(tool = "volunteer_probe", **arguments)
    result = call("describe_form", { tool:, **arguments })
    result.fetch("attributes") { raise "describe_form failed: #{result}" }.index_by { |field| field["name"] }
  end
end

RSpec.configure { |config| config.include ActionForms }
