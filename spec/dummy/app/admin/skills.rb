# frozen_string_literal: true

ActiveAdmin.register Skill do
  actions :index, :show
end
