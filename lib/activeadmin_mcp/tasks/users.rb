# frozen_string_literal: true

module ActiveadminMcp
  module Tasks
    # Finds the user that AS= names.
    module Users
      #: (String) -> untyped
      def self.find(who)
        users = named(who)
        raise Misuse, "No #{model.name} has the email or id #{who}." if users.empty?
        raise Misuse, "Several users have the email #{who}. Give an id instead." unless users.one?

        users.first
      end

      # The one that `who` names, or else the first. Some tasks can do without, and the model may need a tenant, or
      # even a database.
      #: (String?) -> untyped
      def self.find_or_first(who) = who ? find(who) : first

      #: () -> untyped
      def self.first
        ActiveadminMcp.config.user_class.safe_constantize.try(:first)
      rescue AppError => e
        AppError.expect(e)
      end

      #: () -> untyped
      def self.model
        found = ActiveadminMcp.config.user_class.constantize
        return found if found < ActiveRecord::Base && !found.abstract_class?

        raise Misuse, "config.user_class is #{found}, which is not an Active Record model with a table. " \
                      "Name the model that signs in to the admin, in config/initializers/activeadmin_mcp.rb."
      end

      # A default scope may need the tenant that `around_call` sets, and that needs a user.
      #: (String) -> Array[untyped]
      def self.named(who)
        found = who.include?("@") ? by_email(who) : by_id(who)
        found.filter_map { |user| Admin::UserCheck.find_user(model, user.id, LocalRequest.current) }
      rescue Misuse, ConfigurationError
        raise
      rescue StandardError => e
        raise Misuse, "AS=#{who} cannot be looked up: #{e.message.squish}"
      end

      # SQL cannot lower an encrypted address.
      #: (String) -> Array[untyped]
      def self.by_email(email)
        column = (%w[email email_address] & model.column_names).first or return []
        lowered = model.unscoped.where(model.arel_table[column].lower.eq(email.downcase))
        lowered.to_a | model.unscoped.where(column => [email, email.downcase]).to_a
      end

      # Active Record would read "1st" as 1.
      #: (String) -> Array[untyped]
      def self.by_id(id) = model.unscoped.where(model.primary_key => id).select { |user| user.id.to_s.casecmp?(id) }
    end
  end
end
