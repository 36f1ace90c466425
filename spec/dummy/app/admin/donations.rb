# frozen_string_literal: true

ActiveAdmin.register Donation do
  actions :index, :show
  config.sort_order = "received_at_desc"

  filter :donor
end
