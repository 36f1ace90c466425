# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # ActiveAdmin's comments on a record that this user can read.
      class Comments
        # @rbs @record: untyped
        # @rbs @opened: OpenPage

        MOST = 50

        #: (OpenPage, untyped) -> void
        def initialize(opened, record)
          @opened = opened
          @record = record
        end

        # The latest ones, oldest first. Nothing where comments are off, or closed to this user.
        #: () -> Hash[Symbol, untyped]
        def to_h
          unless @opened.registration.config.comments? && @opened.controller.authorized?(:read, ActiveAdmin::Comment)
            return {}
          end

          all = ActiveAdmin::Comment.find_for_resource_in_namespace(@record, @opened.registration.namespace.name)
          rows = @opened.controller.readable(all).preload(:author)
          latest = rows.reorder(created_at: :desc, id: :desc).first(MOST + 1)
          comments = latest.first(MOST).reverse.map { |comment| describe(comment) }
          latest.size > MOST ? { comments:, note: "Only the latest #{MOST} comments are given." } : { comments: }
        end

        private

        #: (untyped) -> Hash[Symbol, untyped]
        def describe(comment)
          author = comment.author&.then do |user|
            @opened.secrets.reads.unless_read(user) { CGI.unescapeHTML(@opened.view.display_name(user).to_str) }
          end
          { id: comment.id, author:, body: comment.body, created_at: Records::Value.encode(comment.created_at) }
        end
      end
    end
  end
end
