# frozen_string_literal: true

ActiveAdmin.register VolunteerWarning do
  menu label: "Warnings"
  actions :index, :show

  filter :severity, as: :select, collection: VolunteerWarning::SEVERITIES
end
