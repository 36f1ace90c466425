# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # ActiveAdmin's comments on a record that this user can read.
      class Comments
        # @rbs @record: untyped
        # @rbs @stop: Stop

        MOST = 50

        #: (Stop, untyped) -> void
        def initialize(stop, record)
          @stop = stop
          @record = record
        end

        # The latest ones, oldest first. Nothing where comments are off, or closed to this user.
        #: () -> Hash[Symbol, untyped]
        def to_h
          unless @stop.registration.config.comments? && @stop.controller.send(:authorized?, :read, ActiveAdmin::Comment)
            return {}
          end

          all = ActiveAdmin::Comment.find_for_resource_in_namespace(@record, @stop.registration.namespace.name)
          rows = Visibility.readable(@stop.controller, all).preload(:author)
          latest = rows.reorder(created_at: :desc, id: :desc).first(MOST + 1)
          comments = latest.first(MOST).reverse.map { |comment| describe(comment) }
          latest.size > MOST ? { comments:, note: "Only the latest #{MOST} comments are given." } : { comments: }
        end

        private

        #: (untyped) -> Hash[Symbol, untyped]
        def describe(comment)
          author = comment.author&.then do |user|
            @stop.secrets.reads.unless_read(user) { CGI.unescapeHTML(@stop.view.display_name(user).to_str) }
          end
          { id: comment.id, author:, body: comment.body, created_at: Records::Value.encode(comment.created_at) }
        end
      end
    end
  end
end
