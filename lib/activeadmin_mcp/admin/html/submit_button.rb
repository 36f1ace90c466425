# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Html
      # One way to submit a form: where it goes, and what it adds to the params.
      class SubmitButton
        # @rbs @form: untyped
        # @rbs @node: untyped

        ALL = "(descendant::input[@type = 'submit'] | descendant::button[@type = 'submit' or not(@type)])"

        # Those that can be pressed. A form that draws none is submitted by a script, or by the Enter key.
        #: (untyped) -> Array[SubmitButton]
        def self.all_in(form)
          nodes = form.xpath(ALL).to_a.presence || [form.document.create_element("button")]
          usable = nodes.reject { |node| node.key?("disabled") || node.at_xpath("ancestor::fieldset[@disabled]") }
          usable.map { |node| new(form, node) }
        end

        #: (untyped, untyped) -> void
        def initialize(form, node)
          @form = form
          @node = node
        end

        #: () -> String?
        def name = @node["name"].presence

        #: () -> String
        def value = @node["value"].to_s

        #: () -> String
        def label = @node.text.squish.presence || value

        #: () -> String
        def verb
          sent = (@node["formmethod"] || @form["method"] || "get").downcase
          override = name == "_method" ? value : @form.at_xpath("descendant::input[@name='_method']/@value")&.value
          sent == "post" && override ? override.downcase : sent
        end

        # `page` is the path of the page that it is on.
        #: (String) -> String
        def path(page)
          own = address.sub(%r{\A(?:\w+:)?//[^/]*}, "")[/[^?#]*/].to_s
          own.empty? ? page : Pathname(page).dirname.join(own).to_s
        end

        # A GET puts the inputs in the place of its address's query.
        #: () -> Hash[String, untyped]
        def query = Rack::Utils.parse_nested_query((address[/\?([^#]*)/, 1] unless verb == "get"))

        #: () -> Hash[String, untyped]
        def params = Rack::Utils.parse_nested_query((URI.encode_www_form(name => value) if name)).except("_method")

        private

        #: () -> String
        def address = (@node["formaction"] || @form["action"]).to_s
      end
    end
  end
end
