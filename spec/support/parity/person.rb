# frozen_string_literal: true

module Parity
  # Someone signed in to the admin, with cookies of their own.
  class Person
    def initialize(user)
      @session = ActionDispatch::Integration::Session.new(Rails.application)
      raise "#{user.email} cannot sign in" unless save("/admin/login", "email" => user.email, "password" => "password").redirect?
    end

    def form(path)
      @session.get(path)
      raise "#{path} gave #{@session.response.status}: #{trouble}" unless @session.response.ok?

      HtmlForm.new(@session.response.body)
    end

    # The response, which is a redirect if the app took the edit.
    def save(path, attributes)
      drawn = form(path)
      Typist.new(drawn).enter(attributes)
      @session.post(drawn.action, params: body(drawn))
      raise "The browser's save failed: #{trouble}" unless [200, 302, 303, 422].include?(@session.response.status)

      @session.response
    end

    private

    def trouble = @session.request.get_header("action_dispatch.exception").inspect

    def body(form)
      query = URI.encode_www_form(form.pairs)
      return query if form.files.empty?

      form.files.each_with_object(Rack::Utils.parse_nested_query(query)) do |(name, file), params|
        *parents, last = name.scan(/\w+/)
        parents.reduce(params) { |level, key| level[key] ||= {} }[last] = file
      end
    end
  end
end
