# frozen_string_literal: true

Rails.application.routes.draw do
  root to: redirect("/admin/notes")
  ActiveAdmin.routes(self)
end
