# frozen_string_literal: true

ActiveAdmin.register Volunteer do
  mcp description: "People who take shifts", hide: %i[passport_number]

  permit_params :team_id, :name, :email, :status, :hours, :passport_number

  scope :active, default: true
  scope :pending
  scope :suspended
  scope :all

  filter :name
  filter :team

  index do
    selectable_column
    id_column
    column :name
    column :team
    column :status
    column :hours
    column :flagged
    column("Standing") { |volunteer| volunteer.hours >= 100 ? "Veteran" : "Newcomer" }
    column :created_at
    actions
  end

  csv do
    column :name
    column :email if current_admin_user.admin?
    column("Days given") { |volunteer| volunteer.hours / 8 }
  end

  show do
    attributes_table_for(resource) { rows :name, :email, :team, :status, :status_reason, :hours, :flagged }
    panel("Warnings") { render "warnings", warnings: resource.warnings }
    active_admin_comments_for(resource)
  end

  sidebar :mentoring, only: :show do
    attributes_table_for(resource) { row :mentor }
  end

  action_item :create_warning, only: :show, if: -> { authorized?(:create_warning, resource) } do
    link_to "Record a warning", create_warning_admin_volunteer_path(resource)
  end

  member_action :create_warning, method: %i[get post], title: "Record a warning", mcp: {
    description: "Record a warning against a volunteer",
    permission: ->(volunteer) { volunteer.active? || "Only active volunteers can be warned" },
    params: {
      reason: { type: :string, required: true, hint: "Shown to the volunteer" },
      severity: { type: :string, enum: VolunteerWarning::SEVERITIES, default: "low" },
      category: { type: :string, suggestions: -> { WarningCategory.order(:name).pluck(:name) } }
    }
  } do
    @warning = resource.warnings.new(issued_by: current_admin_user, **params.slice(:reason, :severity, :category).permit!)
    next unless request.post?

    if resource.warnings.exists?(reason: @warning.reason)
      redirect_to resource_path, alert: "#{resource.name} has already been warned about this."
    elsif @warning.save
      redirect_to resource_path, notice: "Warning recorded."
    else
      render :create_warning, status: 422
    end
  end

  member_action :warning_history, mcp: { description: "List a volunteer's warnings", read_only: true, text: true } do
    render partial: "warnings", locals: { warnings: resource.warnings }, layout: false
  end

  # No mcp:, so agents never see it.
  member_action :reset_portal_access, method: :post do
    resource.regenerate_portal_token
    redirect_to resource_path, notice: "Portal access was reset."
  end

  include Flaggable

  mcp_action :flag, description: "Flag a volunteer for follow-up", idempotent: true, destructive: false, undo: "volunteer_unflag"
  mcp_action :flag, http_verb: :delete, tool_name: "volunteer_unflag", description: "Remove the follow-up flag"

  collection_action :hours_report, mcp: {
    description: "Download each volunteer's hours", read_only: true, format: :csv
  } do
    rows = Volunteer.order(:name).pluck(:name, :hours).map(&:to_csv)
    send_data "name,hours\n#{rows.join}", filename: "hours.csv", type: :csv
  end

  batch_action :suspend, form: { reason: :text, notify: :checkbox }, mcp: {
    description: "Suspend volunteers",
    params: { reason: { required: true }, notify: { type: :boolean, hint: "Email the reason to each volunteer" } }
  } do |ids, inputs|
    batch_action_collection.find(ids).each do |volunteer|
      volunteer.update!(status: :suspended, status_reason: inputs["reason"])
      VolunteerMailer.notice(volunteer, inputs["reason"]).deliver_now if %w[on true].include?(inputs["notify"])
    end
    redirect_to collection_path, notice: "Suspended #{ids.size}."
  end

  batch_action :approve, if: proc { params[:scope] == "pending" }, mcp: {
    description: "Approve pending volunteers. Give scope: pending"
  } do |ids|
    batch_action_collection.find(ids).each(&:active!)
    redirect_to collection_path, notice: "Approved #{ids.size}."
  end
end
