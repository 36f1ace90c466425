# frozen_string_literal: true

# The dummy app, with actions that are slow, die, or leave their thread as they please.
require_relative "../../dummy/config/application"

class Current < ActiveSupport::CurrentAttributes
  attribute :coordinator
end

ActiveAdmin.after_load do
  ActiveAdmin.register Volunteer do
    { slow: {}, approved: { confirm: :in_admin }, fatal: {} }.each do |name, options|
      member_action name, method: :post, mcp: { description: "Adds an hour", **options } do
        resource.increment!(:hours)
        name == :fatal ? Process.kill("KILL", Process.pid) : sleep(0.3)
        head :ok
      end
    end

    member_action :tally, method: :post, mcp: { description: "Adds a row that names the record and the worker" } do
      Skill.insert!({ name: "#{resource.id} #{Process.pid}" })
      sleep 60 if resource.name == "Stuck"
      head :ok
    end
  end

  ActiveAdmin.register Reminder do
    collection_action :surroundings, method: :post, mcp: { description: "Tells what it sees" } do
      inherited = [I18n.locale, Time.zone.name, Current.coordinator]
      if current_admin_user.coordinator?
        I18n.locale = :de
        Time.zone = "Tokyo"
        Current.coordinator = current_admin_user.email
      end
      current_admin_user.reminders.create!(body: current_admin_user.email)
      render json: { user: current_admin_user.email, inherited: }
    end
  end
end

Rails.application.initialize!
ActiveadminMcp.config.limits.work_seconds = 10

run Rails.application
